import type { Span } from '../../problem/graph';
import type { Question } from '../answer';
import { splitOutside } from '../brackets';
import { isUnitName } from '../compare/units';
import { anyOf, anyWord } from '../pattern';
import { findMentions, type Mention } from './mentions';
import type { MarkerKind } from './markers';

/** A stretch of text that should hold the answer. */
export interface Passage {
  text: string;
  /** The marker that it follows. With none, it is the end of the text. */
  after: MarkerKind | null;
  /** The working that comes just before it. */
  working: string;
  question: Question;
}

export interface Found extends Span {
  text: string;
}

/** One mention, and what the features look at. */
interface Candidate {
  mention: Mention;
  /** The mention's last side, where it is an equation. */
  result: string;
  isEquation: boolean;
  /** Its sentence up to it, and its line after it. */
  before: string;
  after: string;
  /** It opens the passage. */
  leads: boolean;
  passage: Passage;
}

const ending = (source: string) => new RegExp(`${source}[\\s*:~≈]*$`, 'i');
const ABOUT = `(?: ${anyWord('approximately about roughly exactly indeed therefore thus just only still actually')})?`;
const COPULA = ending(
  anyOf(`${anyWord('is are was were be equals equal.to total.of get gives')}${ABOUT}`, /[=:：是为]/),
);
const PREPOSITION = ending(
  `${anyWord('in after on at per over during within from than each every all the these those of')}`,
);
const SIDE_CLAUSE = new RegExp(
  `${anyWord('if when where which since because given as assuming with occurring')}[^,]*$`,
  'i',
);
const NEGATION = ending(anyOf(/\bnot|n't(?: be)?|\binstead of|\brather than/));
const CONCLUDING = new RegExp(
  anyOf(anyWord('therefore thus hence so finally total altogether overall'), /所以|因此|共/),
  'i',
);
const CHECKING = new RegExp(
  `^\\W*${anyWord('check checking verify verification note this.means explanation indeed')}`,
  'i',
);
const OPERATOR_NEXT = /^(?:[ /]?[a-z]+){0,3} ?(?:[+×÷=]|[-*/x] \$?\d|mod(?:ulo)? \d+ ?=)/i;
const OPERATOR_BEFORE = /(?:[+×÷]|[\w)] [-*/x]) ?\(?$/;

/** The signs that a mention is the value asked for, and what each counts for. */
const FEATURES: [weight: number, holds: (candidate: Candidate) => boolean][] = [
  [12, ({ leads, passage }) => leads && passage.after === 'phrase'],
  [2, ({ leads, passage }) => leads && passage.after === 'label'],
  [12, ({ leads, passage, after }) => leads && passage.after === 'label' && standsAlone(after)],
  [6, ({ before }) => isBold(before)],
  [3, ({ before, isEquation }) => isEquation || COPULA.test(before)],
  [3, isWorkedOut],
  [2, namesWhatIsAsked],
  [2, ({ before }) => CONCLUDING.test(before)],
  [-3, isGiven],
  [-2, ({ before }) => PREPOSITION.test(before) && !COPULA.test(before)],
  [-2, ({ before, isEquation }) => SIDE_CLAUSE.test(before) && (isEquation || !COPULA.test(before))],
  [-4, ({ before }) => /\([^)]*$/.test(before)],
  [-4, ({ before }) => CHECKING.test(before)],
  [-4, ({ result }) => /^[a-z -]{3,}$/i.test(result)],
  [-4, ({ after }) => /^-[a-z]/.test(after)],
  [-5, ({ after }) => /^[*\s]*(?:is|are|equals)(?: \w+)?:?[*\s]*(?:[-\d$]|\\[([]|$)/.test(after)],
  [-16, ({ before, after }) => OPERATOR_NEXT.test(after) || OPERATOR_BEFORE.test(before)],
  [-6, ({ result, passage }) => passage.question.form === 'number' && isSymbolic(result)],
];

/** What a mention loses for each sentence between it and where the answer is due. */
const DISTANCE = 4;

/** The mention that a passage gives as its answer, with those that are listed beside it. */
export function askedValue(passage: Passage): Found | null {
  const { text, after, question } = passage;
  const mentions = findMentions(text);
  const candidates = mentions.map((mention) => candidateOf(mention, passage)).filter(couldAnswer);
  const last = candidates.at(-1);
  if (!last) return null;
  const first = candidates[0]!;
  let best = last;
  let bestScore = -Infinity;
  for (const candidate of candidates.length > 1 ? candidates : []) {
    const { sentence } = candidate.mention;
    const fromEnd = last.mention.sentence - sentence;
    // Under a label the answer comes first and is then explained, or comes last, after its working.
    const distance = after ? Math.min(fromEnd, sentence - first.mention.sentence + Number(first.isEquation)) : fromEnd;
    if (bestScore > -Infinity && distance > 4) continue;
    let score = -DISTANCE * distance;
    for (const [weight, holds] of FEATURES) if (holds(candidate)) score += weight;
    if (score >= bestScore) [best, bestScore] = [candidate, score];
  }
  if (after === 'phrase' && !first.leads && best.mention.sentence > 0) return null;

  const group = listedWith(best, candidates);
  if (group.length > 1) {
    const texts = group.map(({ mention }) => text.slice(mention.start, mention.end));
    return { start: group[0]!.mention.start, end: group.at(-1)!.mention.end, text: texts.join(', ') };
  }
  const { start, end } = best.mention;
  if (question.form === 'expression' || question.form === 'several')
    return { start, end, text: text.slice(start, end) + unitAfter(best) };
  return { start: end - best.result.length, end, text: best.result + unitAfter(best) };
}

function candidateOf(mention: Mention, passage: Passage): Candidate {
  const { text } = passage;
  const written = text.slice(mention.start, mention.end);
  const equals = written.includes('=') || written.includes('equiv') || written.includes('≡');
  const sides = equals ? splitOutside(written, /=|≡|\\equiv/g).pieces : [written];
  const lineEnd = text.indexOf('\n', mention.outer.end);
  return {
    mention,
    result: sides.at(-1)!,
    isEquation: sides.length > 1,
    before: text.slice(Math.max(mention.sentenceStart, mention.outer.start - 200), mention.outer.start),
    after: text.slice(mention.outer.end, lineEnd < 0 ? undefined : lineEnd),
    leads: passage.after !== null && LEAD_IN.test(text.slice(0, mention.outer.start)),
    passage,
  };
}

const LEAD_IN = new RegExp(`^[\\s*:：_"'\`>-]*${ABOUT.replace(' ', '')}[\\s*:,~≈]*(?:Rs\\.? ?)?$`, 'i');

/** A lone letter is a name, unless it is all that a marker is followed by. What is denied or asked is no answer. */
function couldAnswer({ result, before, after, leads, isEquation, passage }: Candidate): boolean {
  if (NEGATION.test(before) || /^[^.!:,]*\?/.test(after)) return false;
  if (/^one$/i.test(result)) return leads || COPULA.test(before);
  if (!/^(?:[a-zA-Z]|\\(?!pi|infty)[a-z]+)?$/.test(result)) return true;
  return result !== '' && (leads || (passage.question.form === 'expression' && (isEquation || COPULA.test(before))));
}

function standsAlone(after: string): boolean {
  return (
    /^(?:[ *]*[\p{L}/²³]+){0,3}[ *"']*(?:[.,;!。(<}]|$)/u.test(after) && !/^[^.,;(]*\b(?:is|are)[*: ]*$/.test(after)
  );
}

function isBold(before: string): boolean {
  return before.split('**').length % 2 === 0 && !/^\W*\*\*(?:\S+ ){3}/.test(before);
}

function isSymbolic(result: string): boolean {
  return /[<>≤≥]|\\[lg]eq?\b|(?<![\\a-z])[a-z](?![a-z])/i.test(
    result.replace(/\\text\w*\{[^{}]*\}|(?<=\d)[gms]$/g, ''),
  );
}

/** A pattern that finds the candidate's number in other text. Null where it is no plain number. */
function digitsOf({ result }: Candidate): string | null {
  return /^\\?\$?([\d,]*\d)(\.\d*[1-9])?\.?0*\\?%?$/.exec(result)?.slice(1).join('').replaceAll(',', '') ?? null;
}

/** The places where a text has this number, as the text before each. */
function leadUps(text: string, digits: string | null): string[] {
  if (digits === null) return [];
  return [...text.matchAll(/\d+(?:,\d{3})*(?:\.\d+)?/g)]
    .filter(({ 0: number }) => Number(number.replaceAll(',', '')) === Number(digits))
    .map(({ index }) => text.slice(Math.max(0, index - 6), index));
}

function isGiven(candidate: Candidate): boolean {
  if (candidate.isEquation || /=\W*$/.test(candidate.before)) return false;
  const problem = candidate.passage.question.problem.slice(-1500);
  const digits = digitsOf(candidate);
  return digits === null ? problem.includes(candidate.result) : leadUps(problem, digits).length > 0;
}

/** One of the last calculations before it gave this number. */
function isWorkedOut(candidate: Candidate): boolean {
  const { passage, mention } = candidate;
  const earlier = (passage.working + passage.text.slice(0, mention.end)).slice(-400);
  const last = earlier.lastIndexOf('=');
  return (
    last >= 0 && leadUps(earlier.slice(last, last + 24), digitsOf(candidate)).some((lead) => /^=[\s\\$*]*$/.test(lead))
  );
}

/** "42 rolls" for "How many rolls…?", and a price for "How much…?". */
function namesWhatIsAsked({ result, after, passage }: Candidate): boolean {
  const problem = passage.question.problem.slice(-300).toLowerCase();
  const asking = problem.slice(Math.max(0, problem.lastIndexOf('how m'), problem.lastIndexOf('what ')));
  if (result.includes('$')) return /^how much|cost|price|dollars/.test(asking);
  if (result.includes('%')) return asking.includes('percent');
  const noun = /^[* ]*([a-z]{3,}?)s?\b/i.exec(after)?.[1];
  return (
    noun !== undefined &&
    asking.startsWith('how many') &&
    asking
      .split(' ', 5)
      .slice(2)
      .some((word) => word.startsWith(noun))
  );
}

function unitAfter({ after }: Candidate): string {
  const [unit = '', name] = /^ (?:square |cubic )?([a-z]+)[²³]?(?=[.,*]|$)/i.exec(after) ?? [];
  return name && isUnitName(name) ? unit : '';
}

/** The candidates that make one answer with this one: "2 and 5", or each stated value where several are due. */
function listedWith(best: Candidate, candidates: Candidate[]): Candidate[] {
  const { text, question } = best.passage;
  const joined = (a?: Candidate, b?: Candidate): boolean => {
    if (!a || !b) return false;
    const gap = text.slice(a.mention.outer.end, b.mention.outer.start);
    if (question.form !== 'several')
      return /^[* ]*(?:or|或)[* ]*$/.test(gap) || (best.leads && /^,? and $/.test(gap) && standsAlone(b.after));
    if (/^[\s*]*[,;、]?[\s*]*(?:and|or|和|或)?[\s*]*$|^[^\n]{0,20}\n\s*(?:[-*•]|\d+[.)]) [^\n]*$/.test(gap))
      return true;
    return (
      a.mention.sentence === b.mention.sentence &&
      /\band\b/.test(gap) &&
      [a, b].every(({ before }) => COPULA.test(before))
    );
  };
  let from = candidates.indexOf(best);
  let to = from;
  while (joined(candidates[from - 1], candidates[from])) from--;
  while (joined(candidates[to], candidates[to + 1])) to++;
  return candidates.slice(from, to + 1);
}
