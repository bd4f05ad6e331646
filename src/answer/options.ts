import { anyOf, inTurn } from './pattern';

/** The letters of the options, in order. */
export const LETTERS = 'ABCDEFGHIJ';

const STYLE = /(?:\\(?:text|math)[a-z]*\s?\{\s?)?/;
const BRACKETED = /[([（]([A-Ja-j])[)\]）]/;
const PUNCTUATED = /(?<![\w\\(])([A-Ja-j])(?: ?\)|[.:．、](?![a-zA-Z]\.))/;
/** `(A)`, `A)`, `A.`, `A:`, `[A]` and `\textbf{(A) }`, and the same in small letters. */
const LABEL = new RegExp(inTurn(STYLE, anyOf(BRACKETED, PUNCTUATED)), 'g');
/** Every list has one, and it is much quicker to look for. */
const SECOND_LABEL = /\b[Bb] ?[).:\]）．、]/;
/** Options lie at the end of a prompt, before a line or two of instructions. */
const LONGEST_LIST = 6000;

/** The options of the last list in a problem that runs A, B and on. Empty where there is none. */
export function listedOptions(problem: string): string[] {
  const text = problem.slice(-LONGEST_LIST);
  if (!SECOND_LABEL.test(text)) return [];
  let run: RegExpExecArray[] = [];
  let best = run;
  for (const label of text.matchAll(LABEL)) {
    const index = LETTERS.indexOf(letterOf(label).toUpperCase());
    if (index === 0) run = [label];
    else if (index === run.length && dressOf(label) === dressOf(run[0]!)) run.push(label);
    if (run.length >= Math.max(2, Math.min(best.length, 4))) best = run;
  }
  return best.map((label, at) => {
    const body = text.slice(label.index + label[0].length, best[at + 1]?.index).replace(/^[\s}*]*(?:\\[ ,:;])?/, '');
    return body
      .split(/\n|\\q?quad/, 1)[0]!
      .trim()
      .replace(/[,;]$/, '');
  });
}

function letterOf(label: RegExpExecArray): string {
  return label[1] ?? label[2]!;
}

/** The labels of one list agree in their case and their last mark. */
function dressOf(label: RegExpExecArray): string {
  return `${letterOf(label) < 'a'}${label[0].at(-1)}`;
}

const DRESS = /\[(?=\[)|\\(?:text|math)[a-z]*|\\boxed|\\[ ,;()[\]]|[\s*_$`"'{}]/g;
const NAMED = /^(?:the )?(?:correct )?(?:option|choice|letter|选项|选)/i;

const LETTER = /\(?[A-J]\)?/.source;
const SEVERAL = new RegExp(`^${LETTER}(?:(?:,? (?:and|or|&) |[,、/] ?)${LETTER})+(?=\\.?$|\\. )`);

/** How one letter may open a text. */
const OPENINGS = [
  // "(c) 42"
  /^[([] ?([A-J]) ?[)\]](?! ?[-+=^]\D)/i,
  // "c", "c) 42"
  /^([A-J]) ?(?:[.!。]?$|\))/i,
  // "C. 42", "C - 42", "C (42)"
  /^([A-J]) ?(?:[.:,;。–—]|- |\((?![a-z]\)))/,
  // "C 42". A and I are words too.
  /^([B-H]|[AI](?= (?:is|because|since|as)\b)) [\p{L}\d]/u,
];

/**
 * The letters that a text picks and says little else: "C", "**(c)**", "Option C", "C. 42", "A and C". Null where a
 * letter opens something else, as in "A car" or "C = 5".
 */
export function chosenLetters(text: string): string | null {
  const bare = text.normalize('NFKC').replace(DRESS, ' ').replace(/ +/g, ' ').trim().replace(NAMED, '').trim();
  const several = SEVERAL.exec(bare)?.[0].match(/[A-J]/g);
  if (several) return several.sort().join(', ');
  return (
    OPENINGS.map((opening) => opening.exec(bare)?.[1])
      .find(Boolean)
      ?.toUpperCase() ?? null
  );
}
