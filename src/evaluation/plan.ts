import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import * as z from 'zod';
import { FIELDS } from '../results/source';
import { normalizeBaseUrl } from './client/endpoint';
import type { ProblemSource } from './problems';
import type { PromptSettings } from './prompt';
import { RESERVED_FIELDS, type Sampling } from './sampling';

export interface Model {
  name: string;
  /** Absent in a batch, which we do not send ourselves. */
  baseUrl?: string | undefined;
}

/** All that decides a run's requests: every problem, for every model and prompt, `samples` times. Never a key. */
export interface Plan {
  source: ProblemSource;
  models: Model[];
  prompts: PromptSettings[];
  sampling: Sampling;
  samples: number;
}

/** A plan is kept beside its results until the run is complete, and beside a batch's requests. */
export const PLAN_SUFFIX = '.run.json';

const count = z.int().min(1);
const modulus = z.int().min(2);

const schema: z.ZodType<Plan> = z.object({
  source: z.union([
    z.object({
      file: z.string(),
      modulus: modulus.or(z.literal('none')).optional(),
      fields: z.partialRecord(z.enum(FIELDS), z.string()).optional(),
    }),
    z.object({ seed: z.int(), modulus, maxParameters: count.optional(), ops: z.array(count), perOp: count }),
  ]),
  models: z
    .array(z.object({ name: z.string().min(1), baseUrl: z.string().transform(normalizeBaseUrl).optional() }))
    .min(1)
    .refine((models) => isDistinct(models.map(({ name }) => name)), 'two have the same name'),
  prompts: z
    .array(z.object({ shots: z.int().min(0).max(1000), shotOp: count, seed: z.int(), template: z.string().optional() }))
    .min(1)
    .refine((prompts) => isDistinct(prompts.map(({ shots, shotOp }) => shots && shotOp)), 'two are the same'),
  sampling: z.object({
    temperature: z.number().min(0).optional(),
    maxTokens: count.optional(),
    reasoningEffort: z.string().optional(),
    extraBody: z
      .record(z.string(), z.unknown())
      .refine((body) => !RESERVED_FIELDS.some((field) => field in body), `it may not set ${RESERVED_FIELDS.join(', ')}`)
      .optional(),
  }),
  samples: count,
});

/** Settings come from users and from files, so nothing runs before this has passed. */
export function checkPlan(plan: unknown): Plan {
  const { data, error } = schema.safeParse(plan);
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new Error(`The run's setting "${path.join('.')}" is not valid: ${message}.`);
}

/** The path to the problems is kept relative, so that a folder can be moved and its run resumed. */
export async function savePlan(file: string, plan: Plan): Promise<void> {
  const portable = withSourcePath(plan, (path) => relative(dirname(file), path).replaceAll('\\', '/'));
  await writeFile(file + PLAN_SUFFIX, `${JSON.stringify(portable, null, 2)}\n`);
}

export async function loadPlan(file: string): Promise<Plan> {
  try {
    const plan = checkPlan(JSON.parse(await readFile(file + PLAN_SUFFIX, 'utf8')));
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
