import type { Gold } from '../answer/gold';
import type { Graph } from '../problem/graph';
import type { TraceHints } from '../problem/reader/choose-modulus';
import { type ProblemReading, readForTraces } from '../problem/reader/read-problem';
import { Vocabulary } from './claims/vocabulary';
import { goldOf } from './grading';
import { type Background, backgroundOf } from './judgement/arithmetic/background';
import type { ProblemFields, TraceRecord } from './record';
import { detached } from './text/remembered';

/** All that we make of a problem apart from any trace. Its samples share it, so nothing may change it. */
export class Premises {
  readonly gold: Gold | null;
  readonly readingFor: (trace: TraceHints) => ProblemReading;
  private vocabulary: Vocabulary | null = null;
  private background: Background | null = null;

  constructor(readonly fields: ProblemFields) {
    this.gold = goldOf(fields);
    this.readingFor = readForTraces(fields.problem, fields);
  }

  vocabularyOf(graph: Graph): Vocabulary {
    if (this.vocabulary?.graph !== graph) this.vocabulary = new Vocabulary(graph);
    return this.vocabulary;
  }

  /** A problem's fault is the same for all its traces. */
  backgroundOf({ fault }: ProblemReading): Background {
    return (this.background ??= backgroundOf(this.fields, this.gold, fault !== null));
  }
}

/** In characters of problem and solution: some hundreds of problems. */
const GENERATION = 1_000_000;
/** What a problem counts for, however short it is. */
const OVERHEAD = 200;

/**
 * The latest problems by their text, in two generations, since a file may hold many samples of each. Once graphs have
 * outlived a collection, V8 makes all later ones in its old space, where each keeps its trace's objects alive. So until
 * a problem comes back after another, only the texts and the very last premises are kept.
 */
export class PremisesCache {
  private last: Premises | null = null;
  private newer = new Map<string, Premises | null>();
  private older = new Map<string, Premises | null>();
  private size = 0;
  private sinceReturn = Infinity;

  premisesOf(record: TraceRecord): Premises {
    const fields = problemFieldsOf(record);
    if (!this.last || !areSame(this.last.fields, fields)) this.last = this.lookUp(fields);
    return this.last;
  }

  private lookUp(fields: ProblemFields): Premises {
    const latest = this.newer.get(fields.problem);
    const known = latest === undefined ? this.older.get(fields.problem) : latest;
    const premises = known && areSame(known.fields, fields) ? known : new Premises(fields);
    if (known !== undefined) this.sinceReturn = 0;
    if (premises === latest) return premises;

    const size = sizeOf(fields);
    this.sinceReturn += size;
    if ((this.size += size) > GENERATION) {
      this.older = this.newer;
      this.newer = new Map();
      this.size = size;
    }
    this.newer.set(fields.problem, this.sinceReturn <= GENERATION ? premises : null);
    return premises;
  }
}

/** A copy, which does not keep the trace alive. */
function problemFieldsOf(record: TraceRecord): ProblemFields {
  const { answer, modulus, fallbackModulus, fileModulus } = record;
  const problem = detached(record.problem);
  const solution = record.solution && detached(record.solution);
  const alternatives = record.alternatives?.slice();
  const options = record.options?.slice();
  return { problem, solution, answer, alternatives, options, modulus, fallbackModulus, fileModulus };
}

function sizeOf({ problem, solution = '', answer = '', options = [] }: ProblemFields): number {
  return OVERHEAD + problem.length + solution.length + String(answer).length + options.join().length;
}

function areSame(a: ProblemFields, b: ProblemFields): boolean {
  return (Object.keys(a) as (keyof ProblemFields)[]).every(
    (name) => a[name] === b[name] || (Array.isArray(a[name]) && JSON.stringify(a[name]) === JSON.stringify(b[name])),
  );
}
