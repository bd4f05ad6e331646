import type { Parameter } from '../../problem/graph';
import { isKnown, type Value } from '../../problem/value';
import { isNumber, loneOperand, type Chain } from '../text/chain';
import { endsSentence, tokenAt, type Kind, type Mention, type Token } from '../text/token';
import type { Beliefs } from './beliefs';
import type { Evidence } from './evidence';
import type { Focus } from './focus';
import type { Ledger } from './ledger';
import type { Sentence } from './sentence';
import type { Symbols } from './symbols';

/** The state of reading one part. Beliefs, symbols and the ledger carry over from the part before. */
export interface Reading {
  beliefs: Beliefs;
  symbols: Symbols;
  focus: Focus;
  evidence: Evidence;
  ledger: Ledger;
}

/** What may stand before a bare number that is a result. */
const RESULT_CUES = new Set<Kind>([
  'so',
  'is',
  'equals',
  'comma',
  'colon',
  'arrow',
  'bar',
  'open',
  'newline',
  'as',
  'has',
]);

/**
 * Decides which parameter, if any, a chain gives a value to. A clear name is believed whatever its value. An unclear
 * one needs the formula or the value to bear it out, so a guess is never marked wrong.
 */
export class Attribution {
  constructor(
    private readonly text: string,
    private readonly tokens: Token[],
    private readonly reading: Reading,
  ) {}

  /** False where the chain gives a value to something that we could not identify. */
  read(chain: Chain, sentence: Sentence): boolean {
    const head = this.headOf(chain);
    const last = chain.sides.at(-1)!;
    const value = isNumber(last) && !last.dangling && !last.percent ? last.value : NaN;
    if (!isKnown(value)) {
      if (head) this.bringUp(head, chain, sentence);
      this.reading.ledger.addWorking(chain);
      return true;
    }
    if (sentence.supposing) return true;

    const unit = this.unitOf(chain);
    let parameter = head && !this.contradicts(unit, head) ? this.ofHead(head, chain, value, sentence) : null;
    let { start, end } = chain;
    if (!parameter && unit && (parameter = this.ofUnit(unit, chain, value, sentence))) {
      end = unit.end;
      start = this.holderStart(chain) ?? start;
    }
    if (!parameter && !head && !unit) parameter = this.ofContext(chain, value, sentence);

    const { ledger } = this.reading;
    ledger.addWorking(chain);
    if (!parameter) {
      if (head) this.bringUp(head, chain, sentence);
      if (!head && this.isResult(chain)) ledger.finishReduction(value, end);
      return !head || (head.kind === 'symbol' && this.reading.symbols.lookUp(head, this.text).source === 'temporary');
    }
    this.claim(parameter, value, { start, end }, chain, sentence);
    return true;
  }

  /** The candidates of a lone item, cut down to the owner that heads the section. */
  narrow({ candidates, owned }: Mention, _token: Token): Parameter[] {
    const { section } = this.reading.focus;
    const within = owned && section ? shared(candidates, section) : [];
    return within.length === 1 ? within : candidates;
  }

  private claim(
    parameter: Parameter,
    value: Value,
    span: { start: number; end: number },
    chain: Chain,
    sentence: Sentence,
  ): void {
    const { focus, ledger, symbols, beliefs } = this.reading;
    const workingStart = focus.settle(parameter, span.start);
    if (sentence.subject?.candidates.includes(parameter)) {
      sentence.subject = null;
      sentence.defining = 0;
    }
    // "A = B = 0" gives B its first value too, unless B is only being looked up.
    const middle = chain.sides.length === 3 && chain.equation ? loneOperand(chain.sides[1]!) : null;
    const twin = middle && middle.kind !== 'number' ? symbols.parameterOf(middle) : null;
    if (
      twin &&
      twin !== parameter &&
      !parameter.inputs.includes(twin) &&
      beliefs.get(twin) === undefined &&
      beliefs.expects(twin, value)
    ) {
      ledger.record(
        parameter,
        value,
        { start: span.start, end: this.tokens[chain.sides[0]!.to - 1]!.end },
        workingStart,
      );
      ledger.record(twin, value, { start: middle!.start, end: span.end });
    } else ledger.record(parameter, value, span, workingStart);
  }

  private ofHead(head: Token, chain: Chain, value: Value, sentence: Sentence): Parameter | null {
    if (head.kind === 'symbol') return this.ofSymbol(head, chain, value, sentence);
    const mention = head.mention!;
    const { evidence, focus, beliefs } = this.reading;
    const opensLine =
      tokenAt(this.tokens, chain.from - 1).kind === 'newline' || tokenAt(this.tokens, chain.from - 1).kind === 'comma';
    const candidates = opensLine ? this.narrow(mention, head) : mention.candidates;
    const stated = this.isStatement(chain, sentence);
    if (stated && mention.firm) return candidates[0] ?? null;
    const chosen = evidence.choose(mention.candidates, chain, value);
    if (!stated) return chosen;
    if (candidates !== mention.candidates && (!chosen || beliefs.expects(candidates[0]!, value))) return candidates[0]!;
    const [topic] = focus.open(chain.start);
    const meant = topic?.firm && candidates.includes(topic.candidates[0]!) ? topic.candidates[0]! : null;
    return chosen ?? (meant && !beliefs.isOnTheWay(meant, firstValue(chain)) ? meant : null);
  }

  private ofSymbol(head: Token, chain: Chain, value: Value, sentence: Sentence): Parameter | null {
    const { symbols, evidence, focus, beliefs } = this.reading;
    const { candidates, source } = symbols.lookUp(head, this.text);
    const sure = symbols.parameterOf(head);
    if (sentence.defining && sentence.defining !== head.spelling && sentence.subject) {
      if (sure && beliefs.expects(sure, value) && (chain.sides.length === 2 || evidence.followsRule(sure, chain)))
        return sure;
      if (source === 'declared') this.shadowed.push([head, candidates]);
      symbols.bind(head, [], 'temporary', value);
      return null;
    }
    this.restoreShadowed();
    if (source === 'declared' || source === 'spelled') {
      return this.isStatement(chain, sentence) || (sure && beliefs.expects(sure, value)) ? sure : null;
    }

    const topics = focus.open(chain.start).flatMap((topic) => topic.candidates);
    const label = this.labelOf(chain);
    const agreed = candidates.filter((parameter) => focus.isTopic(parameter, chain.start));
    const parameter =
      label ??
      evidence.choose(candidates, chain, value) ??
      (agreed.length === 1 && source !== 'inferred' ? agreed[0]! : null) ??
      evidence.choose(topics, chain, value) ??
      sure ??
      this.ofFormula(chain, value);
    if (parameter) symbols.bind(head, [parameter], 'inferred');
    else if (candidates.length === 0) symbols.bind(head, [], 'temporary', value);
    return parameter;
  }

  private shadowed: [Token, Parameter[]][] = [];

  /** A temporary may borrow a letter for one definition. */
  private restoreShadowed(): void {
    if (this.shadowed.length === 0) return;
    for (const [token, candidates] of this.shadowed) this.reading.symbols.bind(token, candidates, 'declared');
    this.shadowed = [];
  }

  /** The one parameter whose rule this formula over known symbols is. */
  private ofFormula(chain: Chain, value: Value): Parameter | null {
    const { symbols, evidence, beliefs } = this.reading;
    const named = chain.sides[1]!.operands.find((token) => token.kind !== 'number');
    const input = named && symbols.parameterOf(named);
    if (!input) return null;
    const users = beliefs
      .usersOf(input)
      .filter((user) => evidence.followsRule(user, chain) && beliefs.expects(user, value));
    return users.length === 1 ? users[0]! : null;
  }

  /** "Old Town has 3 Lidls", "there are 3 Lidls in Old Town" and "so 3 Lidls". */
  private ofUnit(unit: Token, chain: Chain, value: Value, sentence: Sentence): Parameter | null {
    const { evidence, beliefs } = this.reading;
    const mention = unit.mention!;
    const before = tokenAt(this.tokens, chain.from - 1).kind;
    const after = tokenAt(this.tokens, this.tokens.indexOf(unit, chain.to) + 1);
    if (!this.isResult(chain) && before !== 'and')
      return evidence.choose(mention.firm ? mention.candidates : [], chain, value);
    const held =
      sentence.holder && mention.owned && (before === 'has' || before === 'and' || before === 'comma')
        ? shared(mention.candidates, sentence.holder)
        : null;
    const parameter = mention.firm ? mention.candidates[0] : held?.length === 1 ? held[0] : undefined;
    if (!parameter) return evidence.choose(held?.length ? held : mention.candidates, chain, value);
    // "Has two products" may count kinds, and "has 3 Lidls in each mall" may be about something else.
    const countsKinds = parameter.kind === 'total' && chain.sides.length === 1 && value === parameter.inputs.length;
    const spelled = chain.sides.at(-1)!.operands[0]!.spelling !== 0;
    const qualified =
      after.kind === 'in' &&
      !mention.firm &&
      tokenAt(this.tokens, this.tokens.indexOf(after, chain.to) + 1).mention?.owned?.length;
    const doubtful = countsKinds || spelled || qualified || sentence.inFormula || (before === 'comma' && !mention.firm);
    return !doubtful || beliefs.expects(parameter, value) ? parameter : null;
  }

  /** A result with no name belongs to what the sentence, or failing that the passage, is about. */
  private ofContext(chain: Chain, value: Value, sentence: Sentence): Parameter | null {
    if (!this.isResult(chain)) return null;
    const { evidence, beliefs, focus } = this.reading;
    const label = this.labelOf(chain);
    if (label && beliefs.expects(label, value)) return label;
    const { subject } = sentence;
    const own = subject && evidence.choose(subject.candidates, chain, value);
    if (own) return own;
    if (subject?.firm && this.concludes(chain, sentence)) {
      const [parameter] = subject.candidates;
      const inTable = tokenAt(this.tokens, chain.to).kind === 'bar';
      if (parameter && (inTable || !beliefs.isOnTheWay(parameter, firstValue(chain)))) return parameter;
    }
    if (this.isScratch(chain)) return null;
    for (const [age, topic] of focus.open(chain.start).entries()) {
      const parameter = evidence.choose(topic.candidates, chain, value);
      if (parameter && (evidence.followsRule(parameter, chain) || (age === 0 && topic.firm))) return parameter;
    }
    return null;
  }

  /** Notes a name that gets no value here: it is what the next result will be about. */
  private bringUp(head: Token, chain: Chain, sentence: Sentence): void {
    const { focus, symbols } = this.reading;
    const next = tokenAt(this.tokens, chain.sides[0]!.to);
    const owned = head.mention?.owned;
    if (owned?.length) {
      if (owned[0]!.owner === owned.at(-1)!.owner) focus.touch(owned[0]!, head.start);
      if (next.kind === 'has') return void (sentence.holder = owned);
      if (this.isHeading(chain, sentence)) return void (focus.section = owned);
    }
    const linked = next.kind === 'is' || next.kind === 'equals' || next.kind === 'colon' || next.kind === 'bar';
    if (sentence.inFormula || (sentence.supposing && !head.mention?.firm)) return;
    if (sentence.subject && (!linked || !this.isStatement(chain, sentence) || sentence.defining)) return;
    const sure = symbols.parameterOf(head);
    const candidates = sure ? [sure] : symbols.candidatesOf(head);
    if (candidates.length === 0 && !head.mention?.firm) return this.bindToTopic(head, chain);
    if (sure && focus.section && !focus.section.includes(sure)) focus.section = null;
    sentence.subject = focus.raise({ candidates, firm: sure !== null, start: head.start });
    sentence.subjectLinked = linked;
  }

  /** An undeclared symbol whose formula is the topic's rule stands for the topic. */
  private bindToTopic(head: Token, chain: Chain): void {
    const { focus, symbols, evidence } = this.reading;
    if (head.kind !== 'symbol' || !chain.equation) return;
    const topic = focus
      .open(chain.start)
      .find(({ firm, candidates }) => firm && candidates[0] && evidence.followsRule(candidates[0], chain));
    if (topic) symbols.bind(head, topic.candidates, 'inferred');
  }

  private headOf({ sides }: Chain): Token | null {
    const token = loneOperand(sides[0]!);
    return token && token.kind !== 'number' ? token : null;
  }

  /** The name that a result counts, as in "3 Lidls". */
  private unitOf(chain: Chain): Token | null {
    const next = tokenAt(this.tokens, chain.to);
    const startsOwn = tokenAt(this.tokens, chain.to + 1).kind;
    return next.mention && startsOwn !== 'equals' && startsOwn !== 'has' && this.tokens[chain.to - 1]!.kind !== 'mod'
      ? next
      : null;
  }

  /** The name in brackets after an equation. */
  private labelOf(chain: Chain): Parameter | null {
    const [open, name, close] = [0, 1, 2].map((ahead) => tokenAt(this.tokens, chain.to + ahead));
    return open!.kind === 'open' && close!.kind === 'close' && name!.mention
      ? this.reading.symbols.parameterOf(name!)
      : null;
  }

  /** In "Tesco's Product is 8 Cheese and 5 Soups", the 8 is not the total. */
  private contradicts(unit: Token | null, head: Token): boolean {
    return unit !== null && shared(unit.mention!.candidates, this.reading.symbols.candidatesOf(head)).length === 0;
  }

  private holderStart(chain: Chain): number | undefined {
    const holder = tokenAt(this.tokens, chain.from - 2);
    return tokenAt(this.tokens, chain.from - 1).kind === 'has' && holder.mention ? holder.start : undefined;
  }

  /** Whether the chain's head is the subject of a statement, and not the tail of a longer phrase. */
  private isStatement(chain: Chain, sentence: Sentence): boolean {
    const before = tokenAt(this.tokens, chain.from - 1).kind;
    const link = tokenAt(this.tokens, chain.sides[0]!.to).kind;
    if (link === 'equals' && before !== 'of') return !sentence.inFormula || !this.tokens[chain.from]!.mention;
    if (
      chain.sides.length > 1 &&
      isNumber(chain.sides[1]!) &&
      ['of', 'label'].includes(tokenAt(this.tokens, chain.to).kind)
    )
      return false;
    const listed = before === 'and' && ['name', 'symbol'].includes(tokenAt(this.tokens, chain.from - 2).kind);
    return !sentence.inFormula && !listed && before !== 'in' && before !== 'of' && before !== 'to' && before !== 'as';
  }

  private isResult(chain: Chain): boolean {
    if (chain.sides.length > 1) return true;
    const next = tokenAt(this.tokens, chain.to).kind;
    return (
      (RESULT_CUES.has(tokenAt(this.tokens, chain.from - 1).kind) && next !== 'of' && next !== 'is') ||
      this.tokens[chain.from]!.kind === 'open'
    );
  }

  /** Whether the chain closes a sentence that set out to give its subject's value. */
  private concludes(chain: Chain, sentence: Sentence): boolean {
    const next = tokenAt(this.tokens, chain.to);
    if (!sentence.subjectLinked || !endsSentence(next.kind === 'bar' ? tokenAt(this.tokens, chain.to + 1) : next))
      return false;
    const cue = tokenAt(this.tokens, chain.from - 1).kind;
    // "… and the sum is 9" has a subject of its own.
    const ownSubject =
      (cue === 'is' || cue === 'equals' || cue === 'colon') &&
      tokenAt(this.tokens, chain.from - 2).kind === 'word' &&
      cue !== 'colon';
    return (
      !ownSubject &&
      cue !== 'has' &&
      !this.isScratch(chain) &&
      chain.sides[0]!.operands.every(({ kind }) => kind === 'number')
    );
  }

  /** Working out a remainder, as in "23 × 5 = 115". */
  private isScratch({ sides }: Chain): boolean {
    const { modulus } = this.reading.beliefs.graph;
    return sides[0]!.operands.some(({ value }) => value === modulus) && sides[0]!.operators > 0;
  }

  private isHeading(chain: Chain, sentence: Sentence): boolean {
    const next = tokenAt(this.tokens, chain.sides[0]!.to).kind;
    return (next === 'colon' || next === 'newline') && chain.from - sentence.from < 5 && chain.sides.length === 1;
  }
}

function shared(a: Parameter[], b: Parameter[]): Parameter[] {
  return a.length * b.length > 4096 ? [] : a.filter((parameter) => b.includes(parameter));
}

/** The chain's value before any reduction. */
function firstValue({ sides }: Chain): Value {
  return sides.find((side) => isKnown(side.value) && side.operands.every(({ kind }) => kind === 'number'))!.value;
}
