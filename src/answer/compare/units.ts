/** A unit that we know, so that `5 cm` is not `5 m`, and `90 minutes` is `1.5 hours`. */
export interface Unit {
  dimension: string;
  /** In the dimension's smallest unit, so always whole. */
  size: number;
}

/** For each dimension, the names of each unit and its size. A plural in -s needs no entry. */
const DIMENSIONS: Record<string, Record<string, number>> = {
  length: {
    'mm millimeter millimetre 毫米': 10,
    'cm centimeter centimetre 厘米': 100,
    'meter metre 米': 10_000,
    'km kilometer kilometre 千米 公里': 10_000_000,
    'in inch inches': 254,
    'ft foot feet': 3048,
    'yd yard': 9144,
    'mi mile': 16_093_440,
  },
  mass: { 'mg milligram': 1, 'gram 克': 1000, 'kg kilogram 千克 公斤': 1_000_000 },
  weight: { 'oz ounce': 1, 'lb pound': 16 },
  volume: { 'ml milliliter millilitre': 1, 'liter litre 升': 1000 },
  time: {
    'ms millisecond': 1,
    'sec second 秒': 1000,
    'min minute 分钟': 60_000,
    'hr hour 小时': 3_600_000,
    'day 天': 86_400_000,
    week: 604_800_000,
  },
  calendar: { month: 1, 'yr year': 12 },
  money: { cent: 1, 'dollar usd': 100 },
  angle: { 'degree deg 度': 1 },
  dozen: { dozen: 1 },
  share: { 'percent pct': 1 },
};

const UNITS = new Map(
  Object.entries(DIMENSIONS).flatMap(([dimension, units]) =>
    Object.entries(units).flatMap(([names, size]) =>
      names.split(' ').map((name): [string, Unit] => [name, { dimension, size }]),
    ),
  ),
);

/** Units too short to pass for words, which we do not convert. */
const ABBREVIATIONS = new Set('mph kph kmph sq cu cc hz kw kwh kj pa kpa mol rad rpm gb mb kb tb pt qt rs'.split(' '));

/** Letters that may as well be variables, and what each is short for. */
export const UNIT_LETTERS: Record<string, string> = {
  m: 'meters',
  g: 'grams',
  s: 'seconds',
  h: 'hours',
  l: 'liters',
  L: 'liters',
  N: 'newtons',
  J: 'joules',
  W: 'watts',
  V: 'volts',
};

export function unitNamed(word: string): Unit | undefined {
  const name = word.toLowerCase();
  return UNITS.get(name) ?? UNITS.get(name.replace(/s$/, ''));
}

export function isUnitName(word: string): boolean {
  return unitNamed(word) !== undefined || ABBREVIATIONS.has(word.toLowerCase());
}

/** The words before and after a unit that raise it to a power. */
const POWERS: [power: number, words: RegExp][] = [
  [2, /^(?:square|sq\.?) | ?\^\{2\}$| squared$/],
  [3, /^cubic | ?\^\{3\}$| cubed$/],
];

/** The unit that all of these tidied words name, if we know it. A modulus is kept apart as a unit is. */
export function unitOf(words: string): Unit | null {
  if (words.startsWith('(mod ')) return { dimension: words, size: 1 };
  const name = words.replace(/^%.*/, 'percent').replace(/^°.*/, 'degree');
  const [power, raising] = POWERS.find(([, pattern]) => pattern.test(name)) ?? [1, ''];
  const unit = unitNamed(name.replace(raising, ''));
  if (!unit || !Number.isSafeInteger(unit.size ** power)) return null;
  return power === 1 ? unit : { dimension: `${unit.dimension}^${power}`, size: unit.size ** power };
}
