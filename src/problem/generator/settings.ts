import { MOST_OPERANDS } from './dependencies';

/** With an op and an index, these fix a problem. */
export interface GeneratorSettings {
  seed: number;
  modulus: number;
  /** The most instance parameters in a problem. By default the study's 20, or the op where that is greater. */
  maxParameters?: number | undefined;
}

export interface Sweep extends GeneratorSettings {
  ops: number[];
  perOp: number;
}

export const STUDY_SWEEP: Sweep = { seed: 1, modulus: 10, ops: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20], perOp: 100 };

const MOST = { op: 1000, modulus: 1000, perOp: 1_000_000 };

export function parameterLimit({ maxParameters }: GeneratorSettings, op: number): number {
  return maxParameters ?? Math.max(20, op);
}

/** How many instance parameters hold `op` operations. The first few hold less, having fewer others to name. */
export function parametersFor(op: number): number {
  let count = 0;
  for (let held = 0; held < op; count++) held += Math.max(1, Math.min(count, MOST_OPERANDS - 1));
  return count;
}

/** Throws a RangeError that gives the reason, where the sweep cannot be made. */
export function checkSweep(sweep: Sweep): void {
  checkRange('The seed', sweep.seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkRange('The modulus', sweep.modulus, 2, MOST.modulus);
  checkRange('The number of problems at each op', sweep.perOp, 1, MOST.perOp);
  if (sweep.ops.length === 0) throw new RangeError('Give at least one op.');
  for (const [position, op] of sweep.ops.entries()) {
    checkRange('An op', op, 1, MOST.op);
    if (sweep.ops.indexOf(op) < position) throw new RangeError(`Op ${op} is listed twice.`);
    const limit = parameterLimit(sweep, op);
    if (!Number.isInteger(limit) || limit < parametersFor(op)) {
      throw new RangeError(
        `Op ${op} takes at least ${parametersFor(op)} instance parameters, but the limit is ${limit}. Raise the limit or lower the op.`,
      );
    }
  }
}

/** Reads a list such as `2,4,6`, where `4-8` is a range and `2-20:2` a range with a step. */
export function parseOps(text: string): number[] {
  return text.split(',').flatMap((part) => {
    const match = /^(\d+)(?:-(\d+)(?::([1-9]\d*))?)?$/.exec(part.trim());
    const [first, last, step] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1]), Number(match?.[3] ?? 1)];
    if (!(first <= last)) throw new RangeError(`"${part.trim()}" is not an op. Write ops as 2,4,6 or 2-20:2.`);
    checkRange('An op', last, 1, MOST.op);
    return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
  });
}

function checkRange(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}.`);
  }
}
