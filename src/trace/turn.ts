import { markersFromEnd } from '../answer/find/markers';
import { anyOf, anyWord, inTurn } from '../answer/pattern';
import { isOwnQuestion } from './own-question';

// A raw completion can hold more than the model's turn: the prompt before it, and whatever the model ran on to write.

const USER_HEADER = anyOf(
  /<\|(?:im_start|start)\|>(?:user|system)|<\|start_header_id\|>(?:user|system)/,
  /<\|user\|>|<｜User｜>|<start_of_turn>user|\[INST\]/,
);
const ASSISTANT_HEADER = anyOf(
  /<\|(?:im_start|start)\|>assistant|<\|start_header_id\|>assistant<\|end_header_id\|>/,
  /<\|assistant\|>|<｜Assistant｜>|<start_of_turn>model|\[\/INST\]/,
  // The same, decoded without special tokens, and the cues of plain prompts.
  /assistant\n|\nmodel\n|\b(?:Assistant|Response|Answer|Solution|A):/,
);
const END_OF_TURN = new RegExp(
  anyOf(
    /<\|(?:im_end|endoftext|end_of_text|eot_id|return|end_of_solution|END_RESPONSE|END_TEXT)\|>/,
    /<｜end▁of▁sentence｜>|<end_of_turn>|<eos>|<\/s>|<seed:eos>/,
    // In gpt-oss this ends only a channel.
    /<\|end\|>(?=\s*$)/,
    USER_HEADER,
  ),
);

const PROMPT_OPENING = new RegExp(
  `^\\s*(?:<[^<>]{1,30}>\\s*)?${anyOf(USER_HEADER, /(?:system|user)\n|(?:System|User|Human|Question|Problem|Q):/)}`,
);
const REPLY_CUE = new RegExp(ASSISTANT_HEADER);
/** In characters: room for instructions between the problem and the cue to reply. */
const LONGEST_INSTRUCTIONS = 400;

/** Where the model's own words start in a response that may begin by repeating its prompt. */
export function endOfEcho(response: string, problem: string): number {
  const asked = problem.trim();
  const isFramed = PROMPT_OPENING.test(response);
  const at = isFramed ? response.indexOf(asked) : response.search(/\S/);
  // A short problem, such as "2 + 3", is also how its working starts.
  if (at < 0 || !/[?:.\n]/.test(asked) || !response.startsWith(asked, at)) return 0;
  const end = at + asked.length;
  if (REPLY_CUE.test(asked.slice(-45))) return end;
  const following = response.slice(end, end + LONGEST_INSTRUCTIONS);
  const cue = REPLY_CUE.exec(following);
  // A cue that comes after some working is the model's own "Answer:".
  return cue && !/\d/.test(following.slice(0, cue.index)) ? end + cue.index + cue[0].length : end;
}

/** Where a special token ends the model's turn, or null. */
export function endOfTurn(reply: string): number | null {
  return END_OF_TURN.exec(reply)?.index ?? null;
}

const QUESTION_WORD = anyOf('Question|Q|Problem|Background|Exercise|Instruction|User|Human', '问题|题目');
const HEADING = new RegExp(anyOf(inTurn(/[#* []{0,6}/, QUESTION_WORD, /(?: \d+)?\**[:：\]\n]/), /user\n/), 'y');
/** A base model runs on into these even in the middle of a line. */
const RUN_ONS = ['Human:', '. Question:'];
/** A line with numbers that asks for one, and is no doubt of the model's about its own work. */
const BARE_QUESTION = /^(?!Wait|But|Hmm|So|Now|Let|Check)(?=.*\d)(?:[A-Z].*\. )?(?:How m|What is).*\?/;
const LONGEST_QUESTION = 500;

const OPENS_WITH_QUESTION = new RegExp(`^\\s*${HEADING.source}`);
const REPLY_LABEL = /^(?:\nA|answer\**):$/i;
/** After its heading, a statement with a number in it. A question to oneself brings no new facts. */
const SETS_PROBLEM = /^[^:：\]]{0,20}[:：\]]\s*[^\d?\n]*\d[^?\n]*?[.。](?:\s|$)/;

/** Last words that give a result, though nothing marks it as the answer. */
const RESULT = new RegExp(
  inTurn(
    anyOf(inTurn(anyWord('So Therefore Thus Hence'), /.*\d.*/), /\d ?[-+*/×x] ?\S+ ?= ?\S+(?: \w+)?\.?\n/, /^\W*\d\S*/),
    /\s*$/,
  ),
);
/** In characters: how close to an invented question the answer before it is. */
const LAST_WORDS = 160;
/** Bounds the search in a text that asks itself question after question. */
const MOST_QUESTIONS = 100;

/** Where a model with no stop sequence, having answered, starts to invent the next question. Null if it does not. */
export function startOfNextQuestion(response: string, problem: string): number | null {
  let isDialogue = OPENS_WITH_QUESTION.test(response);
  for (const { start, hasHeading } of questionsIn(response)) {
    const lastWords = response.slice(Math.max(0, start - LAST_WORDS), start);
    const [marker] = markersFromEnd(lastWords);
    const isAnswered = marker && (marker.kind === 'box' || /[\p{L}\d]/u.test(lastWords.slice(marker.end)));
    // Where the model questions itself, "A:" and "so 9" answer its own last question, until it sets a new problem.
    const isAside: boolean =
      (!marker || REPLY_LABEL.test(lastWords.slice(marker.start, marker.end))) &&
      !SETS_PROBLEM.test(response.slice(start, start + LONGEST_QUESTION)) &&
      (isDialogue || (!!marker && isOwnQuestion(response, start - lastWords.length + marker.start, start, problem)));
    if (!isAside && (isAnswered || (hasHeading && RESULT.test(lastWords)))) return start;
    isDialogue ||= hasHeading || isAside;
  }
  return null;
}

/** In order. Only the starts of lines are looked at, which is much quicker than searching the text. */
function questionsIn(text: string): { start: number; hasHeading: boolean }[] {
  const questions = RUN_ONS.map((words) => ({ start: text.indexOf(words), hasHeading: true })).filter(
    ({ start }) => start > 0,
  );
  const asks = text.includes('?');
  for (let start = text.indexOf('\n'); start >= 0 && questions.length < MOST_QUESTIONS;) {
    const next = text.indexOf('\n', start + 1);
    HEADING.lastIndex = start + 1;
    const hasHeading = HEADING.test(text);
    const line = asks ? text.slice(start + 1, Math.min(next < 0 ? Infinity : next, start + LONGEST_QUESTION)) : '';
    if (hasHeading || (line.includes('?') && BARE_QUESTION.test(line))) questions.push({ start, hasHeading });
    start = next;
  }
  return questions.sort((a, b) => a.start - b.start);
}
