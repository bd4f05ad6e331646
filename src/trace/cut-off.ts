import { anyOf, anyWord } from '../answer/pattern';

const HIT_LIMIT = /^(?:length|max_(?:output_|completion_)?tokens|model_length)$/i;
const STOPPED = /^(?:stop(?:_sequence)?|end_turn|eos(?:_token)?|completed?)$/i;

/** What a finish reason says: true where the model hit a limit, false where it stopped by itself, and otherwise null. */
export function finishSaysCutOff(finish = ''): boolean | null {
  return HIT_LIMIT.test(finish) ? true : STOPPED.test(finish) ? false : null;
}

const LEADS_ON = anyWord(`the an? of is are to and or so by in that which each has have we plus minus times because
  but if with for from then`);

/** Endings that no finished text has. */
const DANGLING = new RegExp(
  `${anyOf(/[,:;=+×÷(\\{^，]|[^-]-| [*/]|\\[([]|\\frac(?:\{[^{}]*\}?)?|\\boxed\{[^}]*/, LEADS_ON)}$`,
);

/** Endings that lack only their full stop. */
const COMPLETE = new RegExp(
  `${anyOf(
    /\d\S*(?: [\p{L}'/-]+){0,4}/u,
    `${anyWord('[Ss]o [Tt]herefore [Tt]hus [Hh]ence')}[^.\\n]*\\d[^.,\\n]*`,
    /(?:[Aa]nswer|ANSWER|[Oo]ption|[Cc]hoice)\b[^.\n]*(?:\n+.*)?/,
    /(?:^|\n)\W*(?:[A-J][.)] .*|\S+(?: \S+){0,2})|\b[A-J]|\\[a-z]+|[=+^-] ?[a-z]|\p{Script=Han}/u,
  )}$`,
  'u',
);

/** "So she has 12 apples" is finished, while "so she has" and "12 +" are not. */
export function stopsMidSentence(text: string): boolean {
  const tail = text.trimEnd().slice(-160);
  if (/[.!?。]$/.test(tail)) return false;
  return DANGLING.test(tail) || (/\p{L}$/u.test(tail) && !COMPLETE.test(tail));
}
