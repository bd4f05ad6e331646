const COMMON = new Set(
  `how many much does did what find will have has had that this with then there they their them from would number were
  when after the and are was for she her his its you not but can per all`.split(/\s+/),
);

/** In characters: how far from the end of a problem its question may start. */
const LONGEST_QUESTION = 400;
const QUESTION = /\b(?:how|what|find|compute|determine|calculate)\b(?![^]*\b(?:how|what|find)\b)[^]*/i;

/** What a text is about: the first letters of each word that means something, so that "saves" meets "saved". */
export function topicOf(text: string): Set<string> {
  const topic = new Set<string>();
  for (const word of text.toLowerCase().match(/(?<![\\a-z])[a-z]{3,}/g) ?? [])
    if (!COMMON.has(word)) topic.add(word.replace(/s$/, '').slice(0, 4));
  return topic;
}

/** What a problem's question is about, apart from its facts. */
export function askedTopic(problem: string): Set<string> {
  return topicOf(QUESTION.exec(problem.slice(-LONGEST_QUESTION))?.[0] ?? '');
}

export function countShared(a: Set<string>, b: Set<string>): number {
  let count = 0;
  for (const word of a) if (b.has(word)) count++;
  return count;
}
