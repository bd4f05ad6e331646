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

export function isComplete({ finish }: Reply): boolean {
  return finish !== undefined && !FAILED_FINISHES.has(finish);
}

export function whyIncomplete({ finish }: Reply): string {
  return finish ? `The server gave up, with the finish reason "${finish}".` : 'The reply ended with no finish reason.';
}

/** llama.cpp's `deepseek-legacy` format sends the reasoning both in its own field and between tags. */
export function withoutRepeatedReasoning(reply: Reply): Reply {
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
