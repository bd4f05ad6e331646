/** The letters of the options, in order. */
export const LETTERS = 'ABCDEFGHIJ';

/** `(A)`, `A)`, `A.`, `A:`, `[A]` and `\textbf{(A) }`. A small letter needs a bracket, or the start of a line. */
const LABEL =
  /(?:\\(?:text|math)[a-z]*\s?\{\s*)?(?:[([（]([A-Ja-j])[)\]）]|(?<![\w\\(])([A-Ja-j])(?: ?\)|[.:．、](?!\w\.)))/g;
/** Options lie at the end of a prompt, before a line or two of instructions. */
const LONGEST_LIST = 6000;

/** The options of the last list in a problem that runs A, B and on. Empty where there is none. */
export function listedOptions(problem: string): string[] {
  const text = problem.slice(-LONGEST_LIST);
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

const DRESS = /\\(?:text|math)[a-z]*|\\boxed|\\[ ,;()[\]]|[\s*_$`"'{}]/g;
const NAMED = /^(?:the )?(?:correct )?(?:option|choice|letter|选项|选)/i;

/**
 * The letters that a text picks and says little else: "C", "**(c)**", "Option C", "C. 42", "A and C". Null where a
 * letter opens something else, as in "A car" or "C = 5".
 */
export function chosenLetters(text: string): string | null {
  const bare = text.normalize('NFKC').replace(DRESS, ' ').replace(/ +/g, ' ').trim().replace(NAMED, '').trim();
  const several = /^\(?[A-J]\)?(?:(?:,? (?:and|or|&) |[,、/] ?)\(?[A-J]\)?)+(?=\.?$|\. )/.exec(bare);
  if (several) return several[0].match(/[A-J]/g)!.sort().join(', ');
  const match =
    /^[([] ?([A-J]) ?[)\]](?! ?[-+=^]\D)/i.exec(bare) ??
    /^([A-J]) ?(?:[.!。]?$|\))/i.exec(bare) ??
    /^([A-J]) ?(?:[.:,;。–—]|- |\((?![a-z]\)))/.exec(bare) ??
    /^([B-H]|[AI](?= (?:is|because|since|as)\b)) [\p{L}\d]/u.exec(bare);
  return match && match[1]!.toUpperCase();
}
