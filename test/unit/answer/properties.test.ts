import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sameAnswer } from '../../../src/answer/compare/compare';
import { findAnswer } from '../../../src/answer/find/find-answer';
import { isRight, readGold } from '../../../src/answer/gold';
import { analyze } from '../../../src/trace/analyze';

const SETTINGS = { seed: 1, numRuns: 150 };

/** Ways to write the answer that two small numbers pick. Another first number always picks another answer. */
const FAMILIES: Record<string, (a: number, b: number) => string[]> = {
  integer: (a, b) => {
    const n = a * 1000 + b;
    const grouped = (mark: string) => n.toLocaleString('en').replaceAll(',', mark);
    return [
      `${n}`,
      `${n}.00`,
      ...[',', '{,}', '\\,'].map(grouped),
      `${n / 1000} thousand`,
      `${n / 100}e2`,
      `${n / 10} \\times 10^{1}`,
    ];
  },
  fraction: (a, b) => [
    `${a}/${b}`,
    `\\frac{${a}}{${b}}`,
    `\\dfrac{${3 * a}}{${3 * b}}`,
    `${a} \\cdot ${b}^{-1}`,
    `x = \\frac{-${a}}{-${b}}`,
  ],
  percentage: (a) => [`${a}\\%`, `${a} percent`, `${a / 100}`, `\\frac{${a}}{100}`],
  duration: (a, b) => [
    `${a} \\text{ hours } ${b} \\text{ minutes}`,
    `${60 * a + b} \\text{ min}`,
    `${3600 * a + 60 * b}\\,\\mathrm{s}`,
  ],
  radical: (a, b) => [
    `${a}\\sqrt{${b}}`,
    `\\sqrt{${a * a * b}}`,
    `${a}√${b}`,
    `${a}*sqrt(${b})`,
    `\\frac{${a * b}}{\\sqrt{${b}}}`,
  ],
  angle: (a, b) => [`\\frac{${a}\\pi}{${b}}`, `${a}π/${b}`, `\\frac{${a}}{${b}} \\pi`, `(${a}*pi)/${b}`],
  power: (a, b) => [`2^{${a + b}}`, `2^${a} \\cdot 2^${b}`, `${2n ** BigInt(a + b)}`, `4^{${a + b}/2}`],
  complex: (a, b) => [`${a}+${b}i`, `${b}i + ${a}`, `i(${b} - ${a}i)`],
  polynomial: (a, b) => [
    `(x+${a})(x-${b})`,
    `x^2 + ${a}x - ${b}x - ${a * b}`,
    `(${b}-x)(-x-${a})`,
    `x(x+${a}) − ${b}(${a}+x)`,
  ],
  line: (a, b) => [`y = ${a}x + ${b}`, `${a}x - y + ${b} = 0`, `2y - ${2 * b} = ${2 * a}x`],
  point: (a, b) => [
    `(${a}, -${b})`,
    `\\left(${a},-\\frac{${2 * b}}{2}\\right)`,
    `x = ${a}, y = -${b}`,
    `\\begin{pmatrix} ${a} \\\\ -${b} \\end{pmatrix}`,
  ],
  interval: (a, b) => [`[-${b}, ${a})`, `-${b} \\le x < ${a}`, `${a} > x ≥ -${b}`, `x \\in \\left[-${b},${a}\\right)`],
  roots: (a, b) => [`${a} \\pm \\sqrt{${b}}`, `${a}-\\sqrt{${b}}, ${a}+\\sqrt{${b}}`, `\\{${a}+√${b}, ${a}-√${b}\\}`],
};

const small = fc.integer({ min: 2, max: 59 });

describe('any answer', () => {
  for (const [name, notations] of Object.entries(FAMILIES)) {
    it(`equals itself in each notation, and no changed one: ${name}`, () =>
      fc.assert(
        fc.property(small, small, small, (a, b, change) => {
          for (const answer of notations(a, b)) {
            for (const gold of notations(a, b)) assert.equal(sameAnswer(answer, gold), true, `${answer} is ${gold}`);
            for (const gold of notations(a + change, b))
              assert.equal(sameAnswer(answer, gold), false, `${answer} is not ${gold}`);
          }
        }),
        { ...SETTINGS, numRuns: 12 },
      ));
  }

  it('is found and passed in each way of stating it', () => {
    const statements = [
      (answer: string) => `So we get $\\boxed{${answer}}$.`,
      (answer: string) => `The answer is $${answer}$.`,
      (answer: string) => `**Final Answer:** \\(${answer}\\)`,
      (answer: string) => `<answer>\\[ ${answer} \\]</answer>`,
      (answer: string) => `Therefore, the result is \\( ${answer} \\).`,
    ];
    const family = fc.constantFrom(...Object.values(FAMILIES));
    fc.assert(
      fc.property(family, small, small, fc.nat(), fc.constantFrom(...statements), (notations, a, b, pick, state) => {
        const written = notations(a, b);
        const gold = readGold([written[0]!], 'Find it.')!;
        const text = `First, 3 + 4 = 7.\n${state(written[pick % written.length]!)}`;
        assert.equal(isRight(findAnswer(text, { question: gold.question })?.text ?? '', gold), true, text);
      }),
      SETTINGS,
    );
  });
});

const FRAGMENTS =
  String.raw`0 1 9 99999 .5 1e999 x n i e ( ) [ ] { } \{ \} | ^ _ ! - + / * , = < \le \pm \cup \frac \sqrt \binom
  \sum_{k=1}^{ \int_0^1 dx \lim_{x\to \begin{cases} \end{cases} \log \sin \lfloor \rfloor \pi \infty \text{ \boxed{ \begin{pmatrix} \end{pmatrix} & \\ % ° $ : and million cm constructor`.split(
    /\s+/,
  );
const PROSE = [
  'The answer is ',
  '\nAnswer: ',
  '\n#### ',
  '<answer>',
  '</think>',
  '<think>',
  '. ',
  '\n',
  ' ',
  '**',
  '(B)',
  ' Wait, no, ',
  '答案是',
];
const soup = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((all) => all.join(''));

describe('any text', () => {
  it('is compared without a throw', () =>
    fc.assert(
      fc.property(soup(FRAGMENTS), soup(FRAGMENTS), (a, b) => [true, false, null].includes(sameAnswer(a, b))),
      { ...SETTINGS, numRuns: 500 },
    ));

  it('is graded, with an answer that lies inside its part', () =>
    fc.assert(
      fc.property(
        soup([...FRAGMENTS, ...PROSE, ...PROSE]),
        fc.constantFrom('9', 'B', 'yes', '1, 2', 'east', 'x^2'),
        (response, answer) => {
          const { outcome, answerSpan: span, parts } = analyze({ problem: 'Find it.', answer, response });
          assert.notEqual(outcome, 'ungraded');
          const length = parts.find(({ name }) => name === span?.part)?.text.length ?? 0;
          assert.ok(!span || (0 <= span.start && span.start < span.end && span.end <= length));
        },
      ),
      { ...SETTINGS, numRuns: 500 },
    ));

  // Working any of these out in full would never end, or would exhaust the memory.
  for (const huge of [
    '9^{9^{9}}',
    '9^{9^{9^{9^{9}}}}',
    '1000000!',
    '(100!)!',
    '1e999999999',
    '10^{-99999999999}',
    '\\binom{10^{9}}{10^{8}}',
    '(x+1)^{1000000}',
    '\\sum_{k=1}^{10^{12}} k',
    `${'\\sum_{k=1}^{999}'.repeat(15)} 1999!`,
    '1 + \\cases',
    '\\int {\\sum_{ dx}}',
    '\\prod_{k=1}^{9999} (k^{99} + 1/k)',
    `${'\\int_0^1'.repeat(20)} x${' dx'.repeat(20)}`,
    `${'('.repeat(400)}1`,
    `${'\\frac{1}{1+'.repeat(60)}1${'}'.repeat(60)}`,
    '\\pm 1'.repeat(150),
    '|x'.repeat(100),
  ]) {
    it(`is not 7 where it is ${huge.slice(0, 30)}`, () => assert.notEqual(sameAnswer(huge, '7'), true));
  }
});
