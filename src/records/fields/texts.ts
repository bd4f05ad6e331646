import { isRow, parseJson } from '../containers/parse-row';
import { child, items, type Found, type Path } from './path';

/** It has no path where it was put together from several strings. */
export interface Text {
  value: string;
  path?: Path;
}

/** One sample of a model's output. */
export interface Reply {
  response?: Text;
  reasoning?: Text;
  finish?: string;
}

const ROLES = {
  user: /^(user|human)$/i,
  assistant: /^(assistant|gpt|model|ai|bot)$/i,
  system: /^(system|developer)$/i,
};
const REASONING_PART = /^(reasoning|thinking|redacted_thinking)$/;

/** A problem, from a string or from the last user turn of a conversation. */
export function problemIn(found: Found): Text | undefined {
  const turns = turnsIn(found);
  if (!turns) return textIn(Array.isArray(found.value) && found.value.length === 1 ? items(found)[0] : found);
  const text = contentOf(turns.findLast((turn) => hasRole(turn, 'user')));
  // Turns that were decoded from a string have no place in the row.
  return text && typeof items(found)[0]?.value === 'string' ? { value: text.value } : text;
}

export function systemPromptIn(found: Found): string | undefined {
  return contentOf(turnsIn(found)?.find((turn) => hasRole(turn, 'system')))?.value;
}

/** The samples in a string, a message, a conversation, a server's reply, or a list of any of those. */
export function repliesIn(found: Found): Reply[] {
  const { value, path } = found;
  if (typeof value === 'string' || typeof value === 'number') return [{ response: { value: String(value), path } }];
  if (isRow(value)) return repliesInObject(found);
  const list = items(found);
  if (list.some((item) => typeOf(item))) return [replyInParts(list)];
  if (list.some((item) => roleOf(item))) {
    // An assistant turn before the last user turn is a worked example, not the response.
    const last = list.findLast((turn) => hasRole(turn, 'assistant') || hasRole(turn, 'user'));
    if (list.some((turn) => !hasRole(turn, 'assistant'))) {
      return last && hasRole(last, 'assistant') ? repliesInObject(last) : [];
    }
  }
  // A null keeps its place, because other fields hold lists that run parallel to this one.
  return list.flatMap((item) =>
    item.value === null ? [{}] : Array.isArray(item.value) ? conversationReply(item) : repliesIn(item),
  );
}

function conversationReply(found: Found): Reply[] {
  return items(found).some((item) => roleOf(item) || typeOf(item)) ? repliesIn(found) : [];
}

function repliesInObject(found: Found): Reply[] {
  const choices = child(found, 'choices');
  if (choices) return repliesIn(choices);
  const body = child(found, 'message', 'content', 'text', 'response', 'output', 'completion', 'value', 'answer');
  const reasoning = textIn(child(found, 'reasoning_content', 'reasoning', 'thinking'));
  const finish = textIn(child(found, 'finish_reason', 'stop_reason'))?.value;
  const replies = body ? repliesIn(body) : reasoning || roleOf(found) ? [{}] : [];
  return replies.map((reply) => ({
    response: reply.response,
    reasoning: reasoning ?? reply.reasoning,
    finish: finish ?? reply.finish,
  }));
}

function replyInParts(parts: Found[]): Reply {
  const thoughts = parts.filter((part) => REASONING_PART.test(typeOf(part)));
  const others = parts.filter((part) => !REASONING_PART.test(typeOf(part)));
  return { reasoning: joined(thoughts.map(thoughtIn)), response: joined(others.map(contentOf)) };
}

/** Redacted reasoning is ciphertext, and only its summary can be read. */
function thoughtIn(part: Found): Text | undefined {
  const full = child(part, 'redacted')?.value ? undefined : textIn(child(part, 'reasoning', 'thinking', 'content'));
  return full ?? textIn(child(part, 'summary'));
}

/** lm-evaluation-harness keeps a conversation as JSON inside a list of one string. */
function turnsIn(found: Found): Found[] | undefined {
  const [first] = items(found);
  const encoded = typeof first?.value === 'string' && first.value.startsWith('[{') ? first.value : undefined;
  const turns = items(encoded ? { value: parseJson(encoded), path: [] } : found);
  return turns.some((turn) => roleOf(turn)) ? turns : undefined;
}

function contentOf(message: Found | undefined): Text | undefined {
  return message && textIn(child(message, 'content', 'text', 'value'));
}

/** A string, or a list of text parts. */
function textIn(found: Found | undefined): Text | undefined {
  if (typeof found?.value === 'string') return found.value ? { value: found.value, path: found.path } : undefined;
  return found && Array.isArray(found.value) ? joined(items(found).map(contentOf)) : undefined;
}

function joined(pieces: (Text | undefined)[]): Text | undefined {
  const texts = pieces.filter((text) => text !== undefined);
  return texts.length > 1 ? { value: texts.map(({ value }) => value).join('\n\n') } : texts[0];
}

function hasRole(turn: Found, role: keyof typeof ROLES): boolean {
  return ROLES[role].test(roleOf(turn));
}

function roleOf(turn: Found): string {
  return textIn(child(turn, 'role', 'from'))?.value ?? '';
}

/** The kind of a content part. A turn may have a `type` too, but only a message among output items is a part. */
function typeOf(part: Found): string {
  const type = textIn(child(part, 'type'))?.value ?? '';
  return roleOf(part) && !hasRole(part, 'assistant') ? '' : /text|reasoning|thinking/.test(type) ? type : '';
}
