// Whether text that the user has selected or copied may be used unseen. Saying no costs only a question.

const LONGEST_PROBLEM = 20_000;
/** A problem asks its question, and a reply gives its answer, within this many characters of its end. */
const ENDING = 300;
const LEAST_PROSE = 0.9;

const PLAIN_WORD = /^[("“$]*(?:\p{L}{1,20}(?:['’-]\p{L}{1,20})*|\d[\d.,/]{0,12}%?|[-+*/×=])[)"”.,:;?!]{0,3}$/u;
const ASKS = /\b(?:how (?:many|much|long|old|far)|what|find|compute|calculate|solve|evaluate|determine)\b/i;
const ANSWERS = /\banswer\b[^]*\d|\\boxed|#### /i;
const TOPIC_WORD = /\b(?!many\b|much\b|does\b|have\b|what\b)\p{L}{4,}/gu;

/** Prose with a number in it, which ends by asking something. */
export function looksLikeProblem(text: string): boolean {
  if (text.length > LONGEST_PROBLEM || !/\d/.test(text) || !ASKS.test(text.slice(-ENDING))) return false;
  const words = text.trim().split(/\s+/);
  return words.filter((word) => PLAIN_WORD.test(word)).length >= LEAST_PROSE * words.length;
}

/** Text that ends on an answer and, unless that is all it is, speaks of what this problem asks. */
export function looksLikeReply(text: string, problem: string): boolean {
  if (!ANSWERS.test(text.trimEnd().slice(-ENDING))) return false;
  if (text.length <= ENDING) return true;
  const question = problem
    .trim()
    .split(/(?<=[.?!])\s+/)
    .at(-1)!;
  const topics = question.toLowerCase().match(TOPIC_WORD) ?? [];
  const lower = text.toLowerCase();
  return topics.filter((topic) => lower.includes(topic)).length >= topics.length / 2;
}
