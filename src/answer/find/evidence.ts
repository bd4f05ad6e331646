import { splitOutside } from '../brackets';
import { anyOf, anyWord, inTurn } from '../pattern';
import { isPlaceholder } from './boxes';
import type { Mention } from './mentions';
import type { Passage } from './passage';

/** A mention that may be the answer, with its surroundings. */
export interface Candidate {
  mention: Mention;
  /** The first and last sides of an equation. Any other mention is all result. */
  subject: string | null;
  result: string;
  /** Its sentence up to it, and its line after it. */
  before: string;
  after: string;
  /** It comes straight after the marker. */
  leads: boolean;
  passage: Passage;
}

const endingOn = (...words: (RegExp | string)[]) => new RegExp(`${anyOf(...words)}[\\s*:~≈]*$`, 'i');

const ADVERB = anyWord('approximately about roughly exactly indeed therefore thus just only still actually simply');
const LEAD_IN = new RegExp(inTurn(/^[\s*:：_"'`>,]*/, `(?:${ADVERB}|equal to)?`, /[\s*:,~≈]*(?:Rs\.? ?)?$/), 'i');
const COPULA = endingOn(
  `${anyWord('is are was were be equals equal.to total.of get gives')}(?: ${ADVERB})?`,
  /[=:：是为]/,
);
const PREPOSITION = endingOn(
  anyWord('in after on at per over during within from than each every all the these those of'),
);
const RESTATING = endingOn(/, (?:or|that is|i\.e\.|which (?:is|equals)(?: \w+ to)?),?(?: about)?/);
const GIVING_UP = /\b(?:I|we) (?:cannot|can't|do not|don't|(?:am|are) (?:unable|not sure))[^,;]*$/i;
const NEGATION = endingOn(
  /\bnot/,
  /n't(?: be)?/,
  /\binstead of/,
  /\b(?:rather|(?:is|be) (?:more|less|greater|fewer)) than/,
);
const SIDE_CLAUSE = new RegExp(
  `${anyWord('if when where which since because given as assuming with occurring such.that')}[^,]*$`,
  'i',
);
const CONCLUDING = new RegExp(
  anyOf(anyWord('therefore thus hence so finally total altogether overall'), /所以|因此|共/),
  'i',
);
const CHECKING = new RegExp(
  `^\\W*${anyWord('(?:to.)?check checking (?:to.)?verify verification note confidence this.means indeed')}`,
  'i',
);
/** "The value of $f(4)$ is 9" gives no $f(4)$. */
const HAS_VALUE_NEXT = /^[*\s]*(?:is|are|equals)(?: \w+)?:?[*\s]*(?:[-\d$]|\\[([]|$)/;
const OPERATOR_NEXT = /^(?:[ /][a-z]+){0,3} ?(?:[+×÷=]|[-*/x] \$?\d|mod(?:ulo)? \d+ ?=)/i;
const OPERATOR_BEFORE = /(?:[+×÷]|[\w)] [-*/x]) ?\(?$/;
/** A unit at most, and then the end of the clause. */
const NOTHING_MORE = /^(?:[ *]*[\p{L}/²³]+\b){0,3}[ *"'²³]*(?:[.,;!。(<}]|$)/u;

/** The signs that a mention is the value asked for, and what each counts for. */
const SIGNS: [weight: number, holds: (candidate: Candidate) => boolean][] = [
  [12, isDirect],
  [2, ({ leads }) => leads],
  [6, isBold],
  [3, isPredicate],
  [3, isWorkedOut],
  [2, namesWhatIsAsked],
  [3, endsPassage],
  [2, ({ before }) => CONCLUDING.test(before)],
  [-2, ({ before }) => PREPOSITION.test(before) && !COPULA.test(before)],
  [-2, ({ before }) => SIDE_CLAUSE.test(before) && !COPULA.test(before)],
  [-2, ({ result, passage }) => passage.question.form === 'expression' && /^\d+$/.test(result)],
  [-3, isGiven],
  [-4, ({ before }) => /\([^)]*$/.test(before)],
  [-4, ({ before }) => RESTATING.test(before)],
  [-4, ({ result }) => /^[a-z -]{3,}$/i.test(result)],
  [-4, ({ after }) => /^-[a-z]/.test(after)],
  [-5, ({ after }) => HAS_VALUE_NEXT.test(after)],
  [-6, ({ result, passage }) => passage.question.form === 'number' && isSymbolic(result)],
  [-8, isOperand],
  [-9, ({ before }) => CHECKING.test(before)],
];

export function scoreOf(candidate: Candidate): number {
  return SIGNS.reduce((score, [weight, holds]) => (holds(candidate) ? score + weight : score), 0);
}

/** Null for what cannot be the answer: a value that is denied or asked about, or a name. */
export function candidateOf(mention: Mention, passage: Passage): Candidate | null {
  const { text } = passage;
  const { outer, sentenceStart } = mention;
  const written = text.slice(mention.start, mention.end);
  const sides = /=|≡|equiv/.test(written) ? splitOutside(written, /=|≡|\\equiv/g).pieces : [written];
  const lineEnd = text.indexOf('\n', outer.end);
  const candidate = {
    mention,
    subject: sides.length > 1 ? sides[0]! : null,
    result: sides.at(-1)!,
    before: text.slice(Math.max(sentenceStart, outer.start - 200), outer.start),
    after: text.slice(outer.end, lineEnd < 0 ? undefined : lineEnd),
    leads: passage.after !== null && outer.start < 40 && LEAD_IN.test(text.slice(0, outer.start)),
    passage,
  };
  const { result, before, after, leads } = candidate;
  if (
    isPlaceholder(result.replace('\\boxed', '')) ||
    NEGATION.test(before.slice(-20)) ||
    GIVING_UP.test(before) ||
    /^[^.!:,]*\?/.test(after)
  )
    return null;
  if (/^one$/i.test(result)) return leads || isPredicate(candidate) ? candidate : null;
  const isName = /^(?:[a-zA-Z]|\\(?!pi|infty)[a-z]+)$/.test(result);
  return !isName || leads || (passage.question.form === 'expression' && isPredicate(candidate)) ? candidate : null;
}

/** "The answer is 42", or "Answer: 42" with no sentence to it. An equation under a label may be the start of working. */
export function isDirect(candidate: Candidate): boolean {
  const { leads, after, subject, passage, mention } = candidate;
  if (!leads || isOperand(candidate)) return false;
  if (passage.after === 'phrase') return true;
  const opensWorking = subject !== null && /^\s*\n[^]*=/.test(passage.text.slice(mention.outer.end));
  return NOTHING_MORE.test(after) && !HAS_VALUE_NEXT.test(after) && !opensWorking;
}

/** Something is said to be this. */
export function isPredicate({ subject, before }: Candidate): boolean {
  return subject !== null || COPULA.test(before);
}

/** "… is 42.", and nothing after it. */
function endsPassage({ before, mention, passage }: Candidate): boolean {
  return COPULA.test(before) && !/[^\s*.]/.test(passage.text.slice(mention.outer.end));
}

function isOperand({ before, after }: Candidate): boolean {
  return OPERATOR_NEXT.test(after) || OPERATOR_BEFORE.test(before.slice(-6));
}

/** A sentence that is all in bold stresses none of its numbers. */
function isBold({ before }: Candidate): boolean {
  const pieces = before.replace(/^\*\*\s/, '').split('**');
  return pieces.length % 2 === 0 && pieces.at(-1)!.split(' ').length <= 3;
}

function isSymbolic(result: string): boolean {
  const bare = result.replace(/\\text\w*\{[^{}]*\}|(?<=\d)[gms]$/g, '');
  return /[<>≤≥]|\\[lg]eq?\b|(?<![\\a-z])[a-z](?![a-z])/i.test(bare);
}

const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?/g;

/** NaN where the result is more than a number with its currency or per cent sign. */
function plainNumber(text: string): number {
  return Number(text.replace(/[\\$%,]/g, '') || NaN);
}

/** The problem has it too, so it may only be recalled here. */
function isGiven({ subject, result, before, passage }: Candidate): boolean {
  if (subject !== null || /=\W*$/.test(before)) return false;
  const problem = passage.question.problem.slice(-1500);
  const number = plainNumber(result);
  return Number.isNaN(number)
    ? problem.includes(result)
    : (problem.match(NUMBER) ?? []).some((one) => plainNumber(one) === number);
}

/** The last calculation before it gave this number. */
function isWorkedOut({ result, mention, passage }: Candidate): boolean {
  const earlier = passage.working + passage.text.slice(0, mention.start);
  const outcome = /^=[\s\\$*]*(-?[\d,]*\.?\d+)/.exec(earlier.slice(earlier.lastIndexOf('=')))?.[1];
  return outcome !== undefined && plainNumber(outcome) === plainNumber(result);
}

/** "42 rolls" for "How many rolls…?", and a price for "How much…?". */
function namesWhatIsAsked({ result, after, passage }: Candidate): boolean {
  const problem = passage.question.problem.slice(-300).toLowerCase();
  const asking = problem.slice(Math.max(0, problem.lastIndexOf('how m'), problem.lastIndexOf('what ')));
  if (result.includes('$')) return /^how much|cost|price|dollars/.test(asking);
  if (result.includes('%')) return asking.includes('percent');
  const noun = /^[* ]*([a-z]{3,}?)s?\b/.exec(after)?.[1];
  const counted = asking.startsWith('how many') ? asking.split(' ', 5).slice(2) : [];
  return noun !== undefined && counted.some((word) => word.startsWith(noun));
}
