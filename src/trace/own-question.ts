import { findAnswer } from '../answer/find/find-answer';
import { askedTopic, countShared, topicOf } from '../answer/topic';

/** In characters: how much of a dialogue is read to see where it leads. */
const FORESIGHT = 3000;

/**
 * Whether a question that follows an "Answer:" is a step towards the problem, and not the next problem. `label` is
 * where that marker starts. A step brings no new number, and something shows that the problem is still open.
 */
export function isOwnQuestion(response: string, label: number, start: number, problem: string): boolean {
  const [given, used] = [numbersIn(problem), numbersIn(response.slice(0, start))];
  const isKnown = (number: string) => given.includes(number) || used.includes(number);
  const [question = '', ...later] = response.slice(start, start + FORESIGHT).match(/^.*[?？]/gm) ?? [];
  const numbers = numbersIn(question);
  if (!numbers.every(isKnown)) return false;

  const reply = response.slice(label, start);
  const isAbout = numbers.length > 0 || countShared(topicOf(question), topicOf(problem)) > 0;
  const isUnanswered = reply.includes('?') || !findAnswer(reply)?.stated;
  const buildsOn = numbers.includes(used.at(-1)!) && numbers.some((number) => !used.includes(number));
  if ((isAbout && isUnanswered) || buildsOn) return true;

  // The dialogue comes back to the problem's own question before any number turns up from nowhere.
  const asked = askedTopic(problem);
  return [question, ...later].some((line) => {
    const before = numbersIn(response.slice(start, response.indexOf(line, start)));
    const topic = askedTopic(line);
    return (
      3 * countShared(topic, asked) > topic.size + asked.size &&
      numbersIn(line).every((number) => isKnown(number) || before.includes(number))
    );
  });
}

/** Without the number of a heading, as in "Question 2:". */
function numbersIn(text: string): string[] {
  return text.replace(/ \d{1,3}\*{0,2}:/g, '').match(/\d+(?:\.\d+)?/g) ?? [];
}
