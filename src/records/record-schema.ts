import * as z from 'zod/mini';
import type { TraceRecord } from '../trace/record';

const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> =>
  z.optional(schema).check(z.describe(description));

export const countSchema = z.int().check(z.minimum(0));
const goldSchema = z.union([z.number(), z.string()]);
export const modulusSchema = z.int().check(z.minimum(2));

/** Our own format, as we write it. Reading is more lenient, and checks numbers against the same rules. */
export const recordSchema = z
  .looseObject({
    format: described(z.literal(1), 'The version of this format.'),
    id: described(z.union([z.string(), z.number()]), 'Names the problem. Its samples share the id.'),
    op: described(countSchema, 'How many operations the problem needs. Derived where it is absent.'),
    modulus: described(
      z.union([modulusSchema, z.literal('none')]),
      'All arithmetic in the problem is modulo this, or plain if "none".',
    ),
    problem: z.string().check(z.describe('The problem, alone or inside a whole prompt.')),
    solution: described(z.string(), "The worked reference solution, never the model's."),
    answer: described(z.union([goldSchema, z.array(goldSchema)]), 'The gold answer, or a list of which any is right.'),
    options: described(z.array(z.string()), "A multiple-choice problem's options, from A on, if its text lacks them."),
    model: described(z.string(), 'The model that wrote the response.'),
    setting: described(z.string(), 'Names the prompt setting. A series is one model with one setting.'),
    checkpoint: described(
      z.union([z.string(), z.number()]),
      'How far training had come. Samples pool only within one.',
    ),
    sample: described(countSchema, 'Which sample of the problem this is, from 0.'),
    reasoning: described(z.string(), "The model's reasoning, where it comes apart from the response."),
    response: described(z.string(), "The model's response. A record with none is a problem to run."),
    finish: described(z.string(), 'Why the model stopped, as the server reports it: stop, length and so on.'),
    error: described(z.string(), 'Why the request failed.'),
    fragment: described(z.string(), 'What the model had written when a content filter stopped it.'),
    verdict: described(z.boolean(), "Another grader's verdict on the answer."),
    reward: described(z.number(), 'What a trainer gave the trace. 1 or more counts as rewarded.'),
    usage: described(
      z.looseObject({ completion_tokens: described(countSchema, 'Tokens in the reasoning and the response.') }),
      'Token counts, as the server reports them.',
    ),
    request: described(z.looseObject({}), 'The settings that were sent with the request. Never a key.'),
    endpoint: described(z.string(), 'Where the request was sent.'),
    promptSettings: described(z.looseObject({}), 'How the prompt was made: shots, shotOp, seed and template.'),
    seed: described(z.int(), 'The seed that the problem was generated from.'),
    job: described(z.string(), 'A fingerprint of the request, by which a run is resumed.'),
  })
  .register(z.globalRegistry, { title: 'CoT Lens record', description: 'One line of a CoT Lens results file.' });

export type StoredRecord = z.infer<typeof recordSchema>;

/** A record's gold answers as we write them. Beside options a JSON number would be read as an index, so it is text. */
export function storedAnswer({ answer, alternatives, options }: TraceRecord): StoredRecord['answer'] {
  if (answer === undefined) return undefined;
  const stored = (target: string | number) => (options ? String(target) : target);
  return alternatives ? [answer, ...alternatives].map(stored) : stored(answer);
}

export function recordJsonSchema(): object {
  return z.toJSONSchema(recordSchema, { target: 'draft-7' });
}
