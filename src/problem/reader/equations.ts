import type { Formula, Statement } from './grammar';
import { parseInfix } from './infix';
import type { Outline, Unread } from './outline';

const NAME = String.raw`[A-Za-z]\w{0,30}`;
const QUESTION = new RegExp(
  String.raw`\b(?:what\s+is|what's|find|compute)(?:\s+the\s+value\s+of)?\s+(${NAME})(?=\s*(?:[?.]|$|\(?mod)|(?:[^\S\n]*\n){2})\??`,
  'gi',
);
/** "B =", or the "C = D =" that gives two names one value. */
const LEFT_SIDES = new RegExp(String.raw`\b(?:${NAME}\s*=\s*)+`, 'g');
const RIGHT_SIDE_END = /[,;]|\.(?!\d)|\(?\bmod|\band\b|$/;
/** What may come just before a left side. Anything else, as in "x + y = 7" or "sin x = 1", is part of it. */
const LEAD_IN = /(?:^|[,;.:]|\b(?:and|let|if|given|that|suppose|assume|consider|have|where|then))$/i;
const LIST_MARK = new RegExp(String.raw`(?<!\S)(?:[-*•]|\d+[.)])(?=\s+${NAME}\s*=)`, 'g');
const OPENS_LIST = /(?:^|[.:\n])\s*(?:[-*•]|1[.)])\s+\w+\s*$/;

/** Reads bare equations, as in "A = 1, B = 2 × (A + C), C = D = 8, what is the value of B?". */
export function outlineEquations(text: string): Outline | null {
  if (!text.includes('=')) return null;
  const questions = [...text.matchAll(QUESTION)];
  const question = questions.at(-1);
  if (!question) return null;
  const previous = questions.at(-2);
  const from = previous ? startAfterExample(text, previous.index, question.index) : 0;
  const { statements, unread } = readEquations(withoutListMarks(text.slice(from, question.index)), from);

  // Givens from which something else is to be found, as in geometry, are not a graph.
  const asked = question[1]!;
  const stated = new Set(statements.map(({ name }) => name));
  if (statements.length < 2 || !stated.has(asked)) return null;
  const linked = statements.some(({ formula }) => formula && uses(formula, stated));
  return {
    wording: 'equations',
    statements,
    question: { names: [asked], sentence: { start: question.index, end: question.index + question[0].length } },
    categories: [],
    holdings: [],
    unread,
    tentative: statements.length < 3 || !linked,
  };
}

/** The problem starts at the last label or paragraph that has an equation after it. */
function startAfterExample(text: string, example: number, question: number): number {
  const before = text.slice(example, text.lastIndexOf('=', question));
  const label = before.lastIndexOf(':');
  const paragraph = [...before.matchAll(/\n[^\S\n]*\n/g)].at(-1)?.index ?? -1;
  const isProblemLabel = /\b(?:problem|question|q)(?:\s+\d+)?$/i.test(before.slice(Math.max(0, label - 40), label));
  return example + 1 + (isProblemLabel ? label : Math.max(label, paragraph));
}

/** Blanks the marks of a list, whose dashes and numbers would otherwise join the equation before them. */
function withoutListMarks(text: string): string {
  const first = text.indexOf('=');
  const isList = first >= 0 && OPENS_LIST.test(text.slice(Math.max(0, first - 80), first));
  return isList ? text.replace(LIST_MARK, (mark) => ' '.repeat(mark.length)) : text;
}

function readEquations(text: string, offset: number): Pick<Outline, 'statements' | 'unread'> {
  const statements: Statement[] = [];
  const unread: Unread[] = [];
  const lefts = [...text.matchAll(LEFT_SIDES)];
  const spanOf = (start: number, end: number) => ({ start: offset + start, end: offset + end });
  function leaveUnread(start: number, end: number): void {
    const words = text.slice(start, end).replace(/^[\s,;.]+/, '');
    const sentence = spanOf(end - words.length, end - words.length + words.trimEnd().length);
    if (words) unread.push({ text: words.replace(/\s+/g, ' '), sentence, amongStatements: true });
  }

  /** Where the text that no equation has taken begins. */
  let at = 0;
  lefts.forEach(({ 0: left, index }, i) => {
    const before = text.slice(at, index);
    const followsHeading = i === 0 && /[a-z]$/.test(before.trimEnd()) && /\n[^\S\n]*$/.test(before.slice(-80));
    const standsAlone = followsHeading || LEAD_IN.test(before.trimEnd());
    const rest = text.slice(index + left.length, lefts[i + 1]?.index);
    const right = rest.slice(0, rest.search(RIGHT_SIDE_END)).trimEnd();
    const end = index + left.length + right.length;

    const formula = standsAlone ? parseInfix(right) : null;
    for (const name of left.match(/\w+/g)!) statements.push({ name, formula, sentence: spanOf(index, end) });
    if (right.includes('=') || !standsAlone) leaveUnread(i === 0 ? index : at, end);
    else if (i > 0 || before.includes('=')) leaveUnread(at, index);
    at = end;
  });
  leaveUnread(at, text.length);
  return { statements, unread };
}

function uses(formula: Formula, names: Set<string>): boolean {
  if (formula.kind === 'constant') return false;
  return formula.kind === 'name' ? names.has(formula.name) : formula.terms.some((term) => uses(term, names));
}
