import { ProblemError } from '../fault';
import type { Span } from '../graph';
import { mapPacked } from '../map-packed';
import { statedModulus } from '../modulus';
import { parseClause, type Clause, type Statement } from './grammar';
import { splitSentences, type Sentence } from './sentences';

/** A problem's sentences, parsed and sorted by kind. */
export interface Outline {
  statements: Statement[];
  /** The asked parameter under each name that the question's wording allows. */
  question: { names: string[]; owner?: string; sentence: Span };
  categories: { name: string; members: string }[];
  holdings: { owner: string; members: string; sentence: Span }[];
}

const WORKED_EXAMPLE = /^(?:Define |Solution\b|Answer\b|A:|The (?:final )?answer )/;
const OPENS_STATEMENT = /^The number of each .*'s /;
const COULD_MATTER = /\d|'s |number of /;

/** Finds the last problem in a prompt. Null where the text is not a graph problem at all. */
export function outlineProse(text: string): Outline | null {
  if (!/number\s+of/.test(text)) return null;
  const sentences = splitSentences(text);
  const clauses = mapPacked(sentences, (sentence) => parseClause(sentence.text));
  const last = clauses.findLastIndex((clause) => clause?.kind === 'statement');
  if (last < 0) return null;
  const asking = clauses.findIndex((clause, i) => i > last && clause?.kind === 'question');
  const first =
    1 +
    clauses.findLastIndex(
      (clause, i) => i < last && (clause ? clause.kind === 'question' : WORKED_EXAMPLE.test(sentences[i]!.text)),
    );

  const body: Omit<Outline, 'question'> = { statements: [], categories: [], holdings: [] };
  let unread: Sentence | undefined;
  for (let i = first; i < (asking < 0 ? last + 1 : asking); i++) {
    const sentence = sentences[i]!;
    const clause = clauses[i];
    if (clause) file(clause, { start: sentence.start, end: sentence.end }, body);
    else if (matters(sentence.text, body)) unread ??= sentence;
  }

  const question = clauses[asking];
  if (!unread && question?.kind === 'question') {
    const { start, end } = sentences[asking]!;
    return { ...body, question: { names: question.names, owner: question.owner, sentence: { start, end } } };
  }
  // An ordinary word problem can hold a sentence or two of the same shape.
  if (body.statements.length < 3 && !sentences.some(({ text }) => OPENS_STATEMENT.test(text))) return null;
  if (unread) throw new ProblemError('unreadable', 'This sentence of the problem could not be read', unread);
  throw new ProblemError('unreadable', 'No question could be read here', sentences[last + 1] ?? sentences[last]!);
}

function file(clause: Clause, sentence: Span, body: Omit<Outline, 'question'>): void {
  if (clause.kind === 'statement') body.statements.push({ name: clause.name, formula: clause.formula, sentence });
  else if (clause.kind === 'category') body.categories.push(clause);
  else if (clause.kind === 'has') body.holdings.push({ owner: clause.owner, members: clause.members, sentence });
}

/** Instructions may come before the statements, but a sentence among them could change any value. */
function matters(sentence: string, { statements }: Omit<Outline, 'question'>): boolean {
  if (statements.length === 0) return OPENS_STATEMENT.test(sentence) && /\b(?:equals|is) /.test(sentence);
  return COULD_MATTER.test(sentence) && statedModulus(sentence) === null;
}
