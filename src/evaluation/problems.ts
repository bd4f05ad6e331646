import { basename } from 'node:path';
import { generateProblems, type GeneratedProblem } from '../problem/generator/generate';
import type { Sweep } from '../problem/generator/settings';
import { statedModulus } from '../problem/modulus';
import { readProblem } from '../problem/reader/read-problem';
import type { JsonObject } from '../records/containers/parse-object';
import { describeFile } from '../records/describe/describe-file';
import { findUsual } from '../records/formats/formats';
import { readRecords } from '../records/read-records';
import { FIELDS, type Field, type FieldMapping, type ReadOptions } from '../records/source';
import type { TraceRecord } from '../trace/record';
import { paced } from './pace';

/** What a result keeps of the record that it answers. */
export interface Problem extends Pick<
  TraceRecord,
  'op' | 'modulus' | 'problem' | 'solution' | 'answer' | 'alternatives' | 'options'
> {
  id: string | number;
  /** Set where the wording allows a modulus, and the user or the file says that there is none. */
  fallbackModulus?: 'none';
  /** The file gives no id, so `id` is the problem's place in it. */
  isNumbered?: boolean;
  /** Whether the text is a dependency graph, and so gets the study's instructions. */
  isGraph: boolean;
  /** The other fields of a problems file, such as a seed or a topic to group by. */
  extra?: Record<string, unknown>;
}

export type ProblemSource = Sweep | ProblemsFile;

export interface ProblemsFile extends Pick<ReadOptions, 'fields' | 'modulus'> {
  file: string;
}

export interface ProblemSet {
  problems: Problem[];
  /** A message for each line that could not be read. */
  unreadable: string[];
}

const OF_THE_REPLY: Field[] = ['response', 'reasoning', 'finish', 'error', 'tokens', 'verdict', 'reward'];

export async function loadProblems(source: ProblemSource, signal?: AbortSignal): Promise<ProblemSet> {
  if ('file' in source) return readProblems(source, signal);
  const problems: Problem[] = [];
  for await (const generated of paced(generateProblems(source), signal)) problems.push(fromGenerated(generated));
  return { problems, unreadable: [] };
}

export function fromGenerated({ id, op, modulus, problem, solution, answer, seed }: GeneratedProblem): Problem {
  return { id, op, modulus, problem, solution, answer, isGraph: true, extra: { seed } };
}

/** Throws where no model could know the answer, since the wording needs a modulus and nothing gives one. */
export function fromRecord(record: TraceRecord, fallbackId: string | number): Problem {
  const { id = fallbackId, op, problem, solution, answer, alternatives, options } = record;
  const kept = { id, op, problem, solution, answer, alternatives, options };
  // The usual case needs no reading, which for a large file would hold up the first request by seconds.
  if (record.modulus && problem.includes('The number of each ')) {
    return { ...kept, modulus: record.modulus, isGraph: true };
  }
  const { graph, fault } = readProblem(problem, record);
  // Such a text is still a fair problem, though we cannot tell its layers.
  const isAmbiguous = fault?.kind === 'ambiguous';
  const given = isAmbiguous ? (statedModulus(problem) ?? record.fallbackModulus) : graph?.modulus;
  const modulus = record.modulus ?? given ?? undefined;
  if (modulus === undefined && (isAmbiguous || graph?.modulusUnknown)) {
    throw new UnknownModulus(`Problem ${id} needs a modulus, and nothing says which.`);
  }
  const isGraph = graph !== null || isAmbiguous;
  if (typeof modulus === 'number') return { ...kept, modulus, isGraph };
  return { ...kept, fallbackModulus: isGraph && record.fallbackModulus === 'none' ? 'none' : undefined, isGraph };
}

/** Tells problems apart. A text such as "Which of these is true?" recurs with other options. */
export function wordingOf({ problem, options }: { problem?: unknown; options?: unknown }): string {
  return [problem, options ?? []].flat().join('\n');
}

export class UnknownModulus extends Error {}

/** Any file that we can open will do. A results file gives each of its problems once. */
async function readProblems({ file, ...options }: ProblemsFile, signal?: AbortSignal): Promise<ProblemSet> {
  const problems = new Map<string, Problem>();
  const unreadable: string[] = [];
  const source = await describeFile(file, options);
  for await (const item of paced(readRecords(source), signal)) {
    if ('reason' in item) {
      unreadable.push(`${basename(file)}:${item.line}: ${item.reason}`);
      continue;
    }
    const { record, object } = item;
    const key = `${record.id ?? ''}\n${wordingOf(record)}`;
    if (problems.has(key)) continue;
    // Other fields of an object that has been run, or is in another format, could be misread as part of our result.
    const isPlain =
      object.problem === record.problem && (record.response ?? record.reasoning ?? record.error) === undefined;
    const isNumbered = record.id === undefined;
    const extra = isPlain ? withMisleadingSetAside(object, record, options.fields) : undefined;
    problems.set(key, { ...fromRecord(record, problems.size), isNumbered, extra });
  }
  if (problems.size === 0) throw new Error(`${basename(file)} holds no problems. ${unreadable[0] ?? ''}`.trim());
  return { problems: [...problems.values()], unreadable };
}

/** Moves under `original` each field that, in a result, would be read in place of ours or as a fact about the reply. */
function withMisleadingSetAside(object: JsonObject, { options }: TraceRecord, chosen: FieldMapping = {}): JsonObject {
  const hits = findUsual(object);
  // The file's own gold may name an option by a label or an index that our list of options does not have.
  const isOurs = (field: Field) => OF_THE_REPLY.includes(field) || field in chosen || (options && field === 'answer');
  const keys = new Set(FIELDS.filter(isOurs).flatMap((field) => hits[field]?.map(({ path }) => path[0]) ?? []));
  if (keys.size === 0) return object;
  const entries = Object.entries(object);
  const isAside = ([key]: [string, unknown]) => keys.has(key) || key === 'original';
  return {
    ...Object.fromEntries(entries.filter((entry) => !isAside(entry))),
    original: Object.fromEntries(entries.filter(isAside)),
  };
}
