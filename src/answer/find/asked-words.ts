import { chosenLetters, LETTERS } from '../options';
import { anyOf } from '../pattern';
import type { Found, Passage } from './asked-value';

/** A letter that a sentence picks. A bare one could be a name or a variable, so each of these has a dress or a verdict. */
const PICKED = new RegExp(
  anyOf(
    /\b(?:[Oo]ption|[Cc]hoice|[Ll]etter|choose|pick|select|go with)[\s*:]*\(?([A-J])\b/,
    /(?<![\w)])\(([A-J])\)/,
    /(?<![\w(] ?|[-+*/=] )([A-J])\)/,
    /\*\*([A-J])[.:*]/,
    /\b([A-J]) is (?:the )?(?:correct|right|best|answer)/,
    /(?:\bis|选|是|为):? ?([A-J])(?=[.。]|$)/,
  ),
  'g',
);
const REJECTED = /^[^.\n]{0,40}?(?:\b(?:is|are) (?:not|wrong|incorrect|too|false)|n't\b|does not)/;

/** The option that a passage picks, by its letter or by its words. */
export function askedOption({ text, after, question }: Passage): Found | null {
  const opening = openingLine(text);
  const lines = text.trimEnd().split('\n');
  const closing = { start: text.trimEnd().length - lines.at(-1)!.length, text: lines.at(-1)! };
  // A list of options that is only being gone through picks none.
  const isListed = /^\W*[A-J][.)]/.test(lines.at(-2) ?? '');
  const line = after ? opening : closing;
  const isOwnText = question.options.includes(line.text.replace(/\.$/, ''));
  const letters = isOwnText || (!after && isListed) ? null : chosenLetters(line.text);
  if (letters && (after || !REJECTED.test(line.text))) return letterIn(line, letters);

  const scope = after ? opening : closing;
  const picks = [...scope.text.matchAll(PICKED)].filter(
    ({ 0: found, index }) =>
      !REJECTED.test(scope.text.slice(index + found.length)) && !/\bnot $/.test(scope.text.slice(0, index)),
  );
  const pick = after ? picks[0] : picks.at(-1);
  if (pick && !(isListed && !after))
    return letterIn({ start: scope.start + pick.index, text: pick[0] }, pick.slice(1).find(Boolean)!);
  return quotedOption(scope, question.options) ?? (after ? null : openingLetter(opening));
}

interface Line {
  start: number;
  text: string;
}

function openingLine(text: string): Line {
  const start = /^[\s:：]*(?:\*\*[\s:]+|[-•] )?/.exec(text)![0].length;
  return { start, text: text.slice(start).split('\n', 1)[0]!.trimEnd() };
}

/** A reply may give its letter first and then explain it. */
function openingLetter(line: Line): Found | null {
  const letters = /^\W*[A-J](?:[.)*]|$)/.test(line.text) ? chosenLetters(line.text) : null;
  return letters ? letterIn(line, letters) : null;
}

function letterIn({ start, text }: Line, letters: string): Found {
  const at = Math.max(0, text.search(new RegExp(`(?<![a-z\\\\])${letters[0]}(?![a-z])`, 'i')));
  return { start: start + at, end: start + at + 1, text: letters };
}

/** The one option whose words a line holds. One that is part of another that it holds does not count. */
function quotedOption({ start, text }: Line, options: string[]): Found | null {
  const lower = text.toLowerCase();
  const quoted = options.flatMap((option, index) => {
    const words = option.toLowerCase().replace(/\.$/, '');
    const at = /^[^\d]*\p{L}{2}/u.test(words) ? lower.lastIndexOf(words) : -1;
    const isWhole = !/[a-z]/.test((lower[at - 1] ?? '') + (lower[at + words.length] ?? ''));
    const isDenied = /(?:\bnot|n't|\bthan) (?:the |an? )?$/.test(lower.slice(0, Math.max(0, at)));
    return at >= 0 && isWhole && !isDenied
      ? [{ start: start + at, end: start + at + words.length, text: LETTERS[index] ?? option }]
      : [];
  });
  const outermost = quoted.filter((a) => !quoted.some((b) => b !== a && b.start <= a.start && a.end <= b.end));
  return outermost.length === 1 ? outermost[0]! : null;
}

const YES_OR_NO = /(?<=^[\s*:"]*|[.,:\n][\s*]*|\bis[\s*:"]*)(?:yes|no|true|false)(?=[*"]*(?:[.,!:;\n]| [-–—(]|\s*$))/gi;

/** The yes or no that a passage gives: its first under a marker, and otherwise its last. */
export function askedYesOrNo({ text, after }: Passage): Found | null {
  const said = [...text.matchAll(YES_OR_NO)].at(after ? 0 : -1);
  return said ? { start: said.index, end: said.index + said[0].length, text: said[0] } : null;
}

/** The word or phrase that a passage gives: the one that it stresses, or what the thing asked for "is". */
export function askedWords({ text, after }: Passage): Found | null {
  const trimmed = text.trimEnd();
  const from = Math.max(trimmed.lastIndexOf('\n'), trimmed.lastIndexOf('. ', trimmed.length - 2)) + 1;
  const line = after ? openingLine(text) : { start: from, text: trimmed.slice(from) };
  const sentence = line.text.split(/(?<!\b[A-Z]\w?)\. /, 1)[0]!;
  const match =
    /\*\*([^*]+)\*\*/d.exec(sentence) ??
    /^\W*((?:[^\s,]+ ){0,3}[^\s,]+?)[.*"]*(?:$|, (?:because|since|as|which)| because)/d.exec(
      sentence.replace(/.*\b(?:is|are) /, '$&\n'),
    ) ??
    /\b(?:is|are|was|be):? ([^,]+?)[.*"]*(?:$|,)/d.exec(sentence) ??
    /^\W*(.+?)[.*"]*$/d.exec(sentence);
  const [start, end] = match?.indices?.[1] ?? [];
  return start === undefined ? null : { start: line.start + start, end: line.start + end!, text: match![1]! };
}
