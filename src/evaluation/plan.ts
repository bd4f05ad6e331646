import { readFile, rm } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import * as z from 'zod';
import { formatCount } from '../report/format';
import { replaceFile } from '../results/replace-file';
import { CHOOSABLE } from '../records/source';
import { normalizeBaseUrl } from './client/endpoint';
import { labelOf, type Model } from './model';
import type { ProblemSource } from './problems';
import type { PromptSettings } from './prompt';
import { RESERVED_FIELDS, type Sampling } from './sampling';

/** All that decides a run's requests: every problem, for every model and prompt, `samples` times. Never a key. */
export interface Plan {
  source: ProblemSource;
  models: Model[];
  prompts: PromptSettings[];
  sampling: Sampling;
  samples: number;
  /** A batch whose every reply has been joined no longer keeps `generate` from replacing its problems file. */
  isJoined?: boolean | undefined;
}

/** A plan is kept beside its results until the run is complete, and beside a batch's requests. */
export const PLAN_SUFFIX = '.run.json';

function wholeNumber(least: number, most?: number): z.ZodNumber {
  const rule = `must be a whole number from ${least} ${most ? `to ${formatCount(most)}` : 'up'}`;
  return z
    .int(rule)
    .min(least, rule)
    .max(most ?? Infinity, rule);
}

const count = wholeNumber(1);
const modulus = wholeNumber(2);
const seed = z.int('must be a whole number');
const text = z.string('must be text');
const name = text.min(1, 'may not be empty');

/** Each message follows the name of its setting. */
const schema: z.ZodType<Plan> = z.object({
  source: z.union(
    [
      z.object({
        file: text,
        modulus: modulus.or(z.literal('none')).optional(),
        fields: z.partialRecord(z.enum(CHOOSABLE), text).optional(),
      }),
      z.object({ seed, modulus, maxParameters: count.optional(), ops: z.array(count), perOp: count }),
    ],
    'must give a problems file, or a seed, a modulus, ops and a count',
  ),
  models: z
    .array(z.object({ name, label: name.optional(), baseUrl: text.transform(normalizeBaseUrl).optional() }))
    .min(1, 'may not be empty')
    .refine((models) => isDistinct(models.map(labelOf)), 'gives the same name twice'),
  prompts: z
    .array(z.object({ shots: wholeNumber(0, 1000), shotOp: wholeNumber(1, 1000), seed, template: text.optional() }))
    .min(1, 'may not be empty')
    .refine(
      (prompts) => isDistinct(prompts.map(({ shots, shotOp }) => shots && shotOp)),
      'gives the same prompt twice',
    ),
  sampling: z.object({
    temperature: z.number('must be a number').min(0, 'may not be negative').optional(),
    maxTokens: count.optional(),
    reasoningEffort: text.optional(),
    extraBody: z
      .record(z.string(), z.unknown(), 'must be a JSON object')
      .refine((body) => !RESERVED_FIELDS.some((field) => field in body), `may not set ${RESERVED_FIELDS.join(', ')}`)
      .optional(),
  }),
  samples: count,
  isJoined: z.boolean().optional(),
});

/**
 * Settings come from users and from files, so nothing runs before this has passed. `nameOf` turns a field of the plan,
 * such as `maxTokens`, into the name by which the user knows it.
 */
export function checkPlan(plan: unknown, nameOf: (field: string) => string): Plan {
  const { data, error } = schema.safeParse(plan, { error: () => 'is missing or of the wrong kind' });
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new Error(`${nameOf(path.findLast((key) => typeof key === 'string') ?? 'plan')} ${message}.`);
}

/** The path to the problems is kept relative, so that a folder can be moved and its run resumed. */
export async function savePlan(file: string, plan: Plan): Promise<void> {
  const portable = withSourcePath(plan, (path) => relative(dirname(file), path).replaceAll('\\', '/'));
  await replaceFile(file + PLAN_SUFFIX, [`${JSON.stringify(portable, null, 2)}\n`]);
}

export async function loadPlan(file: string): Promise<Plan> {
  try {
    const plan = checkPlan(JSON.parse(await readFile(file + PLAN_SUFFIX, 'utf8')), (field) => `Its "${field}"`);
    return withSourcePath(plan, (path) => resolve(dirname(file), path));
  } catch (cause) {
    throw new Error(`Cannot read the run's plan, ${file}${PLAN_SUFFIX}: ${(cause as Error).message}`, { cause });
  }
}

export async function removePlan(file: string): Promise<void> {
  await rm(file + PLAN_SUFFIX, { force: true });
}

function withSourcePath(plan: Plan, change: (path: string) => string): Plan {
  return 'file' in plan.source ? { ...plan, source: { ...plan.source, file: change(plan.source.file) } } : plan;
}

function isDistinct(values: unknown[]): boolean {
  return new Set(values).size === values.length;
}
