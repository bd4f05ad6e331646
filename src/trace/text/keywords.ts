import { hashWord } from './characters';
import type { Kind } from './token';
import { WordTable } from './word-table';

export interface Keyword {
  /** A `filler` carries nothing that we read, and is dropped. */
  kind: Kind | 'filler';
  value: number;
  /** What the token before it becomes when this word joins it, as in "more than". */
  joins: Map<Kind, Kind> | null;
  /** What it becomes before "of" or "between". */
  prefix: Kind | null;
}

const KINDS: Partial<Record<Keyword['kind'], string>> = {
  filler:
    'the an each every number count amount value quantity also just still actually simply exactly indeed again now ' +
    'only would will must should always currently all likewise altogether own both',
  is:
    'is are be was were equals equal becomes become gives give giving yields yielding leaves remains matches ' +
    'denote denotes represent represents representing stands get makes make making comes come results totals simplifies ' +
    'reduces being same match copies mirrors says',
  about: 'approximately',
  has: 'has have had having carries carry sells stocks gets contains contain holds hold with sell stock offers',
  so: 'so therefore thus hence then namely or meaning implies',
  it: 'it that this which there what',
  if: 'if suppose supposing assume assuming maybe perhaps whether unless hypothetically might could',
  in: 'in at per for on inside within across does',
  of: 'of between',
  to: 'to by from',
  and: 'and',
  as: 'as',
  let: 'let where call',
  define: 'define',
  total: 'total',
  answer: 'answer',
  label: 'step steps row rows equation equations eq statement statements sentence line rule point',
  more: 'more less fewer higher lower above below extra greater beyond',
  plus: 'plus',
  minus: 'minus',
  times: 'times multiplied',
  divide: 'divided',
  percent: 'percent',
  mod: 'mod modulo modulus',
  sumOf: 'add adding summing',
  productOf: 'multiply multiplying',
  quotientOf: 'divide dividing',
  removalOf: 'subtract subtracting',
};

const JOINS: [words: string, Partial<Record<Kind, Kind>>][] = [
  ['equal equals be to as by us given defined stated directly then therefore thus same out for', { is: 'is' }],
  ['as much many more than by', { times: 'times' }],
  ['by', { divide: 'divide' }],
  ['is of', { mod: 'mod' }],
  ['mod modulo', { percent: 'mod' }],
  ['approximately about roughly', { is: 'about', equals: 'about' }],
];

const PREFIXES: Record<string, Kind> = { sum: 'sumOf', difference: 'differenceOf', product: 'productOf' };

const NUMBERS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen ' +
  'seventeen eighteen nineteen twenty';
const TENS = 'thirty forty fifty sixty seventy eighty ninety';

/** By `hashWord`. */
export const KEYWORDS = new WordTable<Keyword>();

function entry(word: string): Keyword {
  const key = hashWord(word);
  if (!KEYWORDS.get(key)) KEYWORDS.set(key, { kind: 'word', value: NaN, joins: null, prefix: null });
  return KEYWORDS.get(key)!;
}

for (const [kind, words] of Object.entries(KINDS)) {
  for (const word of words.split(' ')) entry(word).kind = kind as Keyword['kind'];
}
for (const [words, joins] of JOINS) {
  for (const word of words.split(' '))
    entry(word).joins = new Map([...(entry(word).joins ?? []), ...(Object.entries(joins) as [Kind, Kind][])]);
}
for (const [word, prefix] of Object.entries(PREFIXES)) entry(word).prefix = prefix;
NUMBERS.split(' ').forEach((word, value) => Object.assign(entry(word), { kind: 'number', value }));
TENS.split(' ').forEach((word, i) => Object.assign(entry(word), { kind: 'number', value: 30 + 10 * i }));
for (const [word, value] of Object.entries({ half: 0.5, single: 1 }))
  Object.assign(entry(word), { kind: 'number', value });

/** Signs that mean one thing wherever they stand. Any sign that neither this table nor the lexer knows is skipped. */
export const SIGNS = new Map<number, Kind>(
  Object.entries<string>({
    plus: '+',
    minus: '−–',
    times: '×·⋅∗✕',
    divide: '÷',
    power: '^',
    equals: '≡＝',
    about: '≈',
    arrow: '→⇒⟹⟶↦➔',
    open: '([',
    close: ')]',
    comma: ',—，',
    semicolon: ';',
    question: '?',
    stop: '。',
    other: '≠≤≥±√²³…½¼¾⅓⅔⌊⌋⌈⌉',
  }).flatMap(([kind, signs]) => [...signs].map((sign) => [sign.charCodeAt(0), kind as Kind] as const)),
);

/** LaTeX commands by `hashWord`. `style` only dresses its argument; a command that is not here becomes `other`. */
export const COMMANDS = new Map<number, Kind | 'style'>(
  Object.entries<string>({
    style:
      'text textbf textit texttt textrm mathrm mathbf mathit mathtt mbox operatorname left right big bigl bigr ' +
      'displaystyle underline boldsymbol',
    times: 'times cdot ast',
    divide: 'div',
    equals: 'equiv',
    about: 'approx',
    arrow: 'to rightarrow implies longrightarrow mapsto',
    mod: 'mod bmod pmod',
    fraction: 'frac dfrac tfrac',
    boxed: 'boxed fbox',
    so: 'therefore',
  }).flatMap(([kind, names]) => names.split(' ').map((name) => [hashWord(name), kind as Kind | 'style'] as const)),
);
