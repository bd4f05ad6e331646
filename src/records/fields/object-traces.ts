import { statedModulus } from '../../problem/modulus';
import type { TraceRecord } from '../../trace/record';
import type { Entry } from '../containers/entry';
import { seriesKey } from '../describe/file-habits';
import { CONVERSATIONS } from '../formats/usual-names';
import { MOST_SAMPLES_IN_A_RECORD } from '../limits';
import type { Source } from '../source';
import { withoutFrames } from './frames';
import { pickGold } from './gold-fields';
import { exactValue, formatPath, normalizeKey, valueAt, type Found, type Path } from './path';
import type { Picker } from './picker';
import { asCount, asError, asId, asLabel, asModulus, asNumber, asSolution, asVerdict } from './scalars';
import { problemIn, repliesIn, systemPromptIn, type Reply, type Text } from './texts';

/** A response may well start with a shorter prompt, such as `2 + 3`, as part of its own working. */
const SHORTEST_ECHO = 40;

export type TextPaths = Partial<Record<'problem' | 'solution' | 'reasoning' | 'response', Path[]>>;

export interface ObjectTrace {
  record: TraceRecord;
  sample: number;
  paths: TextPaths;
}

/** What the rest of a file tells about each object. */
export type FileFacts = Pick<Source, 'options' | 'model' | 'modulus' | 'thinkingHabits' | 'firstIndex'>;

/** An object's traces and where each field was found, or why it has none. */
export type ObjectResult = ({ traces: ObjectTrace[] } & Pick<Picker, 'used' | 'disputed'>) | { reason: string };

/** Puts an object's fields together, as a trace for each sample. `text` is the object's JSON. */
export function tracesOfObject(picker: Picker, file: FileFacts, text: string, series: Entry['series']): ObjectResult {
  const solution = picker.pick('solution', (value, found) => asSolution(value, /solution|cot/.test(keyOf(found))));
  const error = picker.pick('error', asError);
  const replies = picker.pick('response', (_, found) => responsesIn(found, solution)) ?? [];
  const problem = pickProblem(picker, replies.length > 0 || error !== undefined);
  const reason = faultOf(picker, problem, replies, error);
  if (reason) return { reason };

  const id = picker.pick('id', (_, found) => asId(exactValue(found, text)));
  const model = picker.pick('model', asLabel)?.trim() ?? series?.model ?? file.model;
  const setting = picker.pick('setting', asLabel)?.trim() ?? series?.setting;
  const checkpoint = picker.pick('checkpoint', asId);
  const op = picker.pick('op', asCount);
  const field = picker.pick('modulus', asModulus);
  const modulus = field === 'none' ? undefined : field;
  const fallbackModulus = modulus ? undefined : (field ?? modulusInPrompt(picker) ?? file.options.modulus);
  const fileModulus = (modulus ?? fallbackModulus) ? undefined : file.modulus;
  const { answer, alternatives, options } = pickGold(picker, solution, text, file.firstIndex);
  const thinkingHabit = file.thinkingHabits?.[seriesKey({ model, setting })];
  const firstSample = picker.pick('sample', asCount) ?? 0;
  // Servers write null for a response that never began. In an object that no model has touched, null means "not run".
  const isNull = model !== undefined && picker.hits.response?.some(({ value }) => value === null);

  const samples: Reply[] = replies.length > 0 ? replies.map((reply) => withoutEcho(reply, picker)) : [{}];
  const { used, disputed } = picker;
  const traces = samples.map((reply, index): ObjectTrace => {
    const reasoning = reply.reasoning?.value ?? picker.pickFor('reasoning', index, samples.length, asText);
    const finish = reply.finish ?? picker.pickFor('finish', index, samples.length, asLabel);
    const tokens = picker.pickFor('tokens', index, samples.length, asCount);
    const verdict = picker.pickFor('verdict', index, samples.length, asVerdict);
    const fileReward = picker.pickFor('reward', index, samples.length, asNumber);
    const wasRun = replies.length > 0 || isNull || (finish ?? reasoning) !== undefined;
    // A harness may note an error, such as its scorer's, beside a whole response.
    const failed = error !== undefined && !reply.response?.value;
    const response = failed ? undefined : (reply.response?.value ?? (wasRun ? '' : undefined));
    return {
      // prettier-ignore
      record: {
        id, model, setting, checkpoint, op, modulus, fallbackModulus, fileModulus, problem: problem?.value ?? '',
        solution, answer, alternatives, options, reasoning, response, finish, error: failed ? error : undefined, tokens,
        verdict, fileReward, thinkingHabit,
      },
      sample: firstSample + index,
      paths: {
        problem: problem?.paths,
        solution: used.solution && [used.solution],
        reasoning: reply.reasoning
          ? reply.reasoning.paths
          : samples.length === 1 && used.reasoning
            ? [used.reasoning]
            : undefined,
        response: reply.response?.paths,
      },
    };
  });
  return { traces, used, disputed };
}

function pickProblem(picker: Picker, wasRun: boolean): Text | undefined {
  const problem = picker.pick('problem', (_, found) => problemIn(found));
  const question = picker.pick('question', (_, found) => problemIn(found));
  if (!problem || !question) return problem ?? question ?? pickPrompt(picker, wasRun);
  if (problem.value.includes(question.value.trim())) return problem;
  if (question.value.includes(problem.value.trim())) return question;
  const value = problem.value + (/\s$/.test(problem.value) ? '' : ' ') + question.value;
  return { value, paths: problem.paths?.concat(question.paths ?? []) };
}

/** A prompt that has not been run stays whole, because it is still to be sent. */
function pickPrompt(picker: Picker, wasRun: boolean): Text | undefined {
  const prompt = picker.pick('prompt', (_, found) => problemIn(found));
  const value = prompt && wasRun ? withoutFrames(prompt.value) : undefined;
  return value === undefined || value === prompt?.value ? prompt : { value };
}

/** Decoding all of a generation's tokens gives the prompt too, and its examples would pass for the model's work. */
function withoutEcho(reply: Reply, { hits }: Picker): Reply {
  const [prompt, response] = [hits.prompt?.[0]?.value, reply.response?.value];
  const isEcho = typeof prompt === 'string' && prompt.length >= SHORTEST_ECHO && response?.startsWith(prompt);
  return isEcho ? { ...reply, response: { value: response!.slice(prompt.length) } } : reply;
}

function responsesIn(found: Found, solution: string | undefined): Reply[] | undefined {
  const key = keyOf(found);
  // The `choices` of a multiple-choice question are not a server's.
  if (key === 'choices' && !['message', 'finish_reason'].some((sign) => valueAt(found.value, [0, sign])))
    return undefined;
  const replies = repliesIn(found);
  // A training set repeats its reference solution as the assistant's turn.
  const isReference = CONVERSATIONS.includes(key) && solution !== undefined && replies[0]?.response?.value === solution;
  return replies.length === 0 || isReference ? undefined : replies;
}

function faultOf({ hits }: Picker, problem: Text | undefined, replies: Reply[], error?: string): string | undefined {
  if (replies.length > MOST_SAMPLES_IN_A_RECORD) {
    return `The record has more than ${MOST_SAMPLES_IN_A_RECORD} samples, which is the limit.`;
  }
  if (replies.length > 0 || error !== undefined) return undefined;
  if (!problem) return 'The record has no problem or response.';
  const opaque = hits.response?.find(
    (found) => Object.keys(found.value ?? {}).length > 0 && ![...CONVERSATIONS, 'choices'].includes(keyOf(found)),
  );
  return opaque && `The record's "${formatPath(opaque.path)}" holds no text.`;
}

function modulusInPrompt({ hits }: Picker): number | undefined {
  return hits.prompt
    ?.flatMap((found) => [problemIn(found)?.value, systemPromptIn(found)])
    .map((text) => statedModulus(text ?? ''))
    .find((modulus) => modulus !== null);
}

function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? asLabel(value) : undefined;
}

function keyOf({ path }: Found): string {
  return normalizeKey(String(path.at(-1)));
}
