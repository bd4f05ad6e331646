import type { Span } from '../problem/graph';
import { isKnown, type Value } from '../problem/value';
import type { PartName, PartSpan } from './analysis';
import type { PartText } from './parts';
import { ChainReader, isNumber } from './text/chain';
import type { Side } from './text/expression';
import { startsExpression, endsSentence, sentenceEnd, tokenAt, type Token } from './text/token';

export interface Answer extends PartSpan {
  /** A string where it is symbolic. A percentage is as written: 50 for "50%". */
  value: Value | string;
  percent: boolean;
  /** The trace marks it as its answer. Otherwise it is the closing value. */
  stated: boolean;
}

export interface AnswerHints {
  /** The last step on the asked quantity. */
  conclusion?: Span & { value: Value };
  /** Without a marked answer or a conclusion, only a number in the very last sentence will do. */
  needsConclusion?: boolean;
}

/** In characters. In a text that goes on longer than this, an earlier "the answer is" was only a thought on the way. */
const CLOSING_STRETCH = 200;

/** The answer that a part ends on. Reasoning that was cut off has none. */
export function findAnswer(part: PartText, tokens: Token[], hints: AnswerHints = {}): Answer | null {
  if (part.cutOff && part.name === 'reasoning') return null;
  return new AnswerFinder(part.name, part.own, tokens, !hints.needsConclusion).find(part.cutOff, hints);
}

class AnswerFinder {
  private readonly chains: ChainReader;

  constructor(
    private readonly part: PartName,
    private readonly text: string,
    private readonly tokens: Token[],
    /** Whether a lone letter is a choice among options, and not a symbol. */
    private readonly choices = false,
  ) {
    this.chains = new ChainReader(tokens, () => NaN);
  }

  find(cutOff: boolean, { conclusion, needsConclusion }: AnswerHints): Answer | null {
    const { text, tokens } = this;
    const marked = this.marked();
    if (marked?.formal) return marked.answer;
    const lastWord = Math.max(cutOff ? text.length : 0, conclusion?.start ?? 0);
    if (marked && lastWord - marked.answer.end < CLOSING_STRETCH) return marked.answer;
    if (cutOff) return null;
    if (conclusion) return this.answer(conclusion, conclusion.value, false);
    const last = tokens.findLastIndex(({ kind, spelling }) => kind === 'number' && !spelling);
    if (last < 0) return null;
    const to = sentenceEnd(tokens, last);
    if (needsConclusion && tokens.slice(to).some(({ stem }) => stem)) return null;
    let from = last;
    while (!endsSentence(tokenAt(tokens, from - 1))) from--;
    const answer = this.ofSentence(from, to);
    return answer && { ...answer, stated: false };
  }

  /** The last marked answer. A box or `####` outranks "the answer is", unless that says "final". */
  private marked(): { answer: Answer; formal: boolean } | null {
    const { text, tokens } = this;
    const to = tokens.length;
    let informal: Answer | null = null;
    for (let at = to - 1, tries = 0; at >= 0 && tries < MOST_TRIES; at--) {
      const { kind, start, end } = tokens[at]!;
      const letter =
        kind === 'symbol' &&
        text[start] === 'A' &&
        text[end] === ':' &&
        end === start + 1 &&
        tokenAt(tokens, at - 1).kind === 'newline' &&
        sentenceEnd(tokens, at) >= to - 1;
      const worded = kind === 'answer' || (kind === 'symbol' && /^(?:final_?)?answer$/i.test(text.slice(start, end)));
      if (kind !== 'boxed' && kind !== 'hashes' && !letter && !(worded && !informal)) continue;
      tries++;
      const answer = kind === 'boxed' ? this.boxed(at) : this.after(at);
      if (!answer) continue;
      if (!worded || /final\W{1,3}$/i.test(text.slice(Math.max(0, start - 8), start))) {
        return informal && kind === 'answer' ? { answer: informal, formal: true } : { answer, formal: true };
      }
      informal = answer;
    }
    return informal && { answer: informal, formal: false };
  }

  private boxed(at: number): Answer | null {
    const { text, tokens } = this;
    const marker = tokens[at]!;
    const end = text[marker.start] === '<' ? text.indexOf('>>', marker.end) + 2 : closingBrace(text, marker.end);
    let to = at + 1;
    while (to < tokens.length && tokens[to]!.start < end) to++;
    const inside = tokens.slice(at + 1, to);
    const span = { start: marker.start, end };
    const content = text
      .slice(marker.end, end)
      .replace(/^\{|\}$|>>$/g, '')
      .trim();
    if (inside.length === 0 || /^(?:number|answer|x|\W*)$/.test(content)) return null;
    const plain = new AnswerFinder(this.part, text, inside).plainValue();
    return plain ? { ...plain, ...span } : this.answer(span, content, true);
  }

  /** The one number that all these tokens come to: "\$1,200", "x = 5", "12 \text{ apples}", but not "2\sqrt{3}". */
  private plainValue(): Answer | null {
    const { tokens } = this;
    const from = tokens.findLastIndex(({ kind }) => kind === 'equals' || kind === 'about') + 1;
    const at = tokens.findIndex(
      ({ kind }, i) => i >= from && (kind === 'number' || kind === 'minus' || kind === 'fraction'),
    );
    if (at < 0 || tokens.slice(from, at).some(({ stem, kind }) => !stem && kind !== 'colon' && kind !== 'possessive'))
      return null;
    const side = this.chains.read(at).sides[0];
    const rest = tokens.slice(side?.to);
    return side && rest.every(({ stem, kind }) => kind !== 'number' && (stem || kind === 'divide' || kind === 'stop'))
      ? this.ofSide(side)
      : null;
  }

  /** The value that follows "answer", in its sentence or on the next line. */
  private after(marker: number): Answer | null {
    const { tokens } = this;
    const end = sentenceEnd(tokens, marker);
    let at = marker + 1;
    const isLink = ({ kind }: Token) => kind === 'is' || kind === 'colon' || kind === 'equals';
    if (tokenAt(tokens, at).kind === 'of' && tokenAt(tokens, at + 1).kind === 'number') at++;
    if (tokens[marker]!.kind !== 'hashes' && tokenAt(tokens, at).kind !== 'number')
      while (at < end && !isLink(tokens[at]!)) at++;
    if (at === end && at > marker + 1) return null;
    if (at > marker + 1 && tokenAt(tokens, end).kind === 'question') return null;
    for (let before = marker; before > marker - 6 && !endsSentence(tokenAt(tokens, before)); before--)
      if (tokens[before]!.kind === 'if') return null;
    const direct = at === marker + 1;
    while (isLink(tokenAt(tokens, at)) || (at < tokens.length && tokens[at]!.kind === 'newline')) at++;
    const to = sentenceEnd(tokens, at);
    const chain = startsExpression(tokenAt(tokens, at)) && tokens[at]!.kind !== 'name' ? this.chains.read(at) : null;
    const opening = chain?.sides.length ? this.ofSide(chain.sides.at(-1)!) : null;
    if (opening) return opening;
    const choice = tokenAt(tokens, at + Number(tokenAt(tokens, at).kind === 'open'));
    const letter = this.text.slice(choice.start, choice.end);
    if (this.choices && direct && /^[A-J]$/.test(letter) && to - at <= 3) return this.answer(choice, letter, true);
    const labelled =
      tokens[marker]!.kind !== 'hashes' &&
      (tokens[marker + 1]?.kind !== 'is' || tokens[marker + 2]?.kind === 'it' || tokens[marker + 2]?.kind === 'colon');
    return direct && labelled ? this.ofSentence(at, to) : null;
  }

  /** The number that a sentence stresses, or else its last. */
  private ofSentence(from: number, to: number): Answer | null {
    let best: Answer | null = null;
    let bestRank = 0;
    for (let at = from; at < to;) {
      const token = this.tokens[at]!;
      if (!startsExpression(token)) {
        at++;
        continue;
      }
      const chain = this.chains.read(at);
      const answer = chain.sides.length > 0 ? this.ofSide(chain.sides.at(-1)!) : null;
      const before = tokenAt(this.tokens, at - 1).kind;
      at = chain.to;
      if (!answer) continue;
      const bold = /(?:\*\*|bf\{)\\?\$?$/.test(this.text.slice(Math.max(0, answer.start - 5), answer.start));
      // "… 12 apples in 3 days" ends on a circumstance.
      const aside =
        token.spelling !== 0 ||
        token.kind === 'open' ||
        (chain.sides.length === 1 && (before === 'in' || before === 'open'));
      const rank = bold ? 3 : aside ? 1 : 2;
      if (rank >= bestRank) [best, bestRank] = [answer, rank];
    }
    return best;
  }

  private ofSide(side: Side): Answer | null {
    const fraction =
      side.operators === 1 &&
      side.operands.length <= 3 &&
      this.tokens.slice(side.from, side.to).some(({ kind }) => kind === 'divide' || kind === 'fraction');
    if (!isKnown(side.value) || !(isNumber(side) || fraction)) return null;
    const last = this.tokens[side.to - (this.tokens[side.to - 1]!.kind === 'mod' ? 2 : 1)]!;
    const span = { start: this.tokens[side.from]!.start, end: last.end };
    const percent = side.percent && !fraction;
    return {
      ...this.answer(
        span,
        percent ? Math.sign(Number(side.value)) * Number(side.operands[0]!.value) : side.value,
        true,
      ),
      percent,
    };
  }

  private answer({ start, end }: Span, value: Value | string, stated: boolean): Answer {
    return { part: this.part, start, end, value, percent: false, stated };
  }
}

/** Bounds the search in a text that repeats an empty marker. */
const MOST_TRIES = 40;
const LONGEST_BOX = 1000;

function closingBrace(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < Math.min(text.length, open + LONGEST_BOX); at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
  }
  return open;
}
