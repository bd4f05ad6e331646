import Fraction from 'fraction.js';
import { SCALES } from '../number-words';
import { anyOf } from '../pattern';

/** Past this power of ten a number is left to the algebra, which does not write it out. */
const LARGEST_EXPONENT = 400;

const DECIMAL = /(\d+(?:\.\d*)?|\.\d+)/.source;
const OVER = anyOf(`\\\\frac\\{ ?(-?) ?${DECIMAL} ?\\}\\{ ?${DECIMAL} ?\\}`);

/** Each way to write a number with no algebra, after its sign. */
const NUMERALS: [RegExp, (...groups: string[]) => Fraction | null][] = (
  [
    [DECIMAL, (digits) => decimal(digits)],
    [`${DECIMAL} ?/ ?${DECIMAL}`, (above, below) => ratio(above, below)],
    [OVER, (minus, above, below) => ratio(above, below)?.mul(minus ? -1 : 1) ?? null],
    [/(\d+) (\d+)\/(\d+)/.source, mixed],
    [/(\d+) ?\\frac\{(\d+)\}\{(\d+)\}/.source, mixed],
    [/(\d*\.\d*)\\(?:overline|bar) ?\{?(\d+)\}?/.source, (fixed, cycle) => new Fraction(`0${fixed}(${cycle})`)],
    [`${DECIMAL}[eE]([-+]?\\d+)`, scientific],
    [`${DECIMAL} ?\\\\cdot 10\\^\\{([-+]?\\d+)\\}`, scientific],
    [`${DECIMAL} ?(${anyOf(...Object.keys(SCALES))})`, (digits, scale) => decimal(digits).mul(SCALES[scale]!)],
  ] satisfies [string, (...groups: string[]) => Fraction | null][]
).map(([source, read]) => [new RegExp(`^${source}$`), read]);

/** The number that tidied text is, where that takes no algebra. */
export function readNumeral(text: string): Fraction | null {
  const unsigned = text.replace(/^[-+] ?/, '');
  for (const [pattern, read] of NUMERALS) {
    const match = pattern.exec(unsigned);
    if (match) return read(...match.slice(1))?.mul(text.startsWith('-') ? -1 : 1) ?? null;
  }
  return null;
}

function decimal(digits: string): Fraction {
  const [whole, places = ''] = digits.split('.');
  return new Fraction(BigInt(whole! + places), 10n ** BigInt(places.length));
}

function ratio(above: string, below: string): Fraction | null {
  return Number(below) === 0 ? null : decimal(above).div(decimal(below));
}

function mixed(whole: string, above: string, below: string): Fraction | null {
  return ratio(above, below)?.add(decimal(whole)) ?? null;
}

function scientific(digits: string, exponent: string): Fraction | null {
  const power = Number(exponent);
  if (Math.abs(power) > LARGEST_EXPONENT) return null;
  const scale = 10n ** BigInt(Math.abs(power));
  return power < 0 ? decimal(digits).div(scale) : decimal(digits).mul(scale);
}
