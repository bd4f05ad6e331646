import { Failure } from './failure';

export type Ending = { reply: Reply } | { failure: Failure };

export interface Reply {
  reasoning: string;
  response: string;
  /** Absent until the reply is complete. */
  finish?: string;
  usage?: Usage;
}

interface Usage {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  completion_tokens_details?: { reasoning_tokens?: number | null } | null;
}

/** A whole chat completion, or one chunk of a streamed one. */
export interface Completion {
  choices?: { delta?: Message | null; message?: Message | null; finish_reason?: string | null }[] | null;
  usage?: Usage | null;
  error?: unknown;
}

interface Message {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
}

/** Mistral's form of content. */
interface ContentPart {
  text?: string;
  thinking?: ContentPart[];
}

/** In characters, reasoning included. It is about a million tokens, and fits a record however it is escaped. */
export const LONGEST_REPLY = 4_000_000;

/** With these a server says that it gave up, not that the model finished. */
const FAILED_FINISHES = new Set(['error', 'abort', 'insufficient_system_resource']);

export function addToReply(reply: Reply, { choices, usage }: Completion): void {
  if (usage) reply.usage = withReasoningCounted(usage);
  const choice = choices?.[0];
  if (choice?.finish_reason) reply.finish = choice.finish_reason;
  const message = choice?.delta ?? choice?.message;
  if (!message) return;
  // Some vLLM versions send the same text under both names.
  reply.reasoning += message.reasoning_content || message.reasoning || '';
  if (Array.isArray(message.content)) {
    for (const { text, thinking } of message.content) {
      reply.response += text ?? '';
      for (const thought of thinking ?? []) reply.reasoning += thought.text ?? '';
    }
  } else {
    reply.response += message.content || message.refusal || '';
  }
}

export function lengthOf({ reasoning, response }: Reply): number {
  return reasoning.length + response.length;
}

export function isComplete({ finish }: Reply): boolean {
  return finish !== undefined && !FAILED_FINISHES.has(finish);
}

/** What a reply comes to, once the server has sent all that it will. */
export function conclude(reply: Reply): Ending {
  const { finish, reasoning, response } = reply;
  // The model was not let finish, so to grade what it had written would blame it for the filter.
  if (String(finish).startsWith('content_filter')) {
    const fragment = `${reasoning}\n\n${response}`.trim().slice(0, LONGEST_REPLY) || undefined;
    return { failure: new Failure('rejected', "The server's content filter stopped the reply.", { fragment }) };
  }
  if (isComplete(reply)) return { reply: withoutRepeatedReasoning(withinLimit(reply)) };
  const why = finish
    ? `The server gave up, with the finish reason "${finish}".`
    : 'The reply ended with no finish reason.';
  return { failure: new Failure('passing', why) };
}

function withinLimit(reply: Reply): Reply {
  if (lengthOf(reply) <= LONGEST_REPLY) return reply;
  const cut = (text: string, length: number) => text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
  const room = Math.max(0, LONGEST_REPLY - reply.reasoning.length);
  return {
    ...reply,
    reasoning: cut(reply.reasoning, LONGEST_REPLY),
    response: cut(reply.response, room),
    finish: 'length',
  };
}

/** llama.cpp's `deepseek-legacy` format sends the reasoning both in its own field and between tags. */
function withoutRepeatedReasoning(reply: Reply): Reply {
  if (!reply.reasoning) return reply;
  return { ...reply, response: reply.response.replace(/^\s*<think>.*?(?:<\/think>\s*|$)/s, '') };
}

/** xAI leaves reasoning out of `completion_tokens`, which its total gives away. */
function withReasoningCounted(usage: Usage): Usage {
  const { prompt_tokens: prompt = 0, completion_tokens: completion = 0, total_tokens: total } = usage;
  const reasoning = usage.completion_tokens_details?.reasoning_tokens;
  if (!reasoning || prompt + completion + reasoning !== total) return usage;
  return { ...usage, completion_tokens: completion + reasoning };
}
