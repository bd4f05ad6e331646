import { anyOf, anyWord, inTurn } from '../answer/pattern';

const HIT_LIMIT = /^(?:length|max_(?:output_|completion_)?tokens|model_length)$/i;
const STOPPED = /^(?:stop(?:_sequence)?|end_turn|eos(?:_token)?|completed?)$/i;

/** What a finish reason says: true where the model hit a limit, false where it stopped by itself, and otherwise null. */
export function finishSaysCutOff(finish = ''): boolean | null {
  return HIT_LIMIT.test(finish) ? true : STOPPED.test(finish) ? false : null;
}

const LEADS_ON = anyWord(`the an? of is are to and or so by in that which each has have we plus minus times because
  but if with for from then`);

const SIGN = /[,:;=+×÷(\\{^，]|[^-]-| [*/]|\\[([]|<answer>/;
const OPEN_BRACKET = anyOf(/\\frac(?:\{[^{}]*\}?)?/, /\\boxed\{[^}]*/, /\([^)\]\n]*/);
/** Endings that no finished text has. */
const DANGLING = new RegExp(`${anyOf(SIGN, OPEN_BRACKET, LEADS_ON)}$`);

/** Endings in a letter that lack only their full stop. */
const COMPLETE = [
  // A number and its unit
  /\d[^\s.]*(?: [\p{L}'/-]+){0,4}$/u,
  // A conclusion, or a last line that says the last result again
  new RegExp(inTurn(anyWord('[Ss]o [Tt]herefore [Tt]hus [Hh]ence'), /[^.\n]*\d[^.,\n]*$/)),
  /= \$?(\d+)\b[^=\n]*\n+[A-Z][^=.,\n]*\b\1\b[^=.,\n]*$/,
  /(?:\banswer|\boption|\bchoice)\b[^.\n]*(?:\n+.*)?$/i,
  // An option, or a reply of a few words
  /(?:^|\n)\W*[A-J][.)] .*$|\b[A-J]$|^\W*\S+(?: \S+){0,2}$/,
  // A formula
  /(?:\\[a-z]+|[=+^-] ?[a-z]|π)$/,
  /\b(?:cannot|can't|don't know)[^.\n]*$|\p{Script=Han}$/u,
];

/** "So she has 12 apples" is finished, while "so she has" and "12 +" are not. */
export function stopsMidSentence(text: string): boolean {
  const tail = text.trimEnd().slice(-160);
  if ('.!?。'.includes(tail.slice(-1))) return false;
  return DANGLING.test(tail) || (/\p{L}$/u.test(tail) && !COMPLETE.some((ending) => ending.test(tail)));
}
