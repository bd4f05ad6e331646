import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import { check, names } from './check';

const PENS = {
  problem: 'Ida buys 4 boxes of 6 pens at $2 a pen, and has a $10 voucher. What does she pay?',
  solution: 'She buys 4*6=<<4*6=24>>24 pens.\nThey cost 24*2=$<<24*2=48>>48.\nShe pays 48-10=$<<48-10=38>>38.\n#### 38',
};
const ALONE = { problem: PENS.problem };

describe('steps without a graph', () => {
  for (const marked of [
    '«4 boxes x 6 pens/box = 24|=24» pens.',
    'It is «$1,200.50 + $3 (postage) = $1,203.50|=1203.5».',
    '«25% of $80 is $20|=20».',
    '«Two times three is 6|=6».',
    '«Dividing 150 by 10 gives us 15|=15».',
    '\\( «\\frac{3}{4} \\times 2\\frac{2}{3} = 2|=2» \\)',
    '«10 / 3 ≈ 3.33|=3.33». The answer is 3.33.',
    '«4*.25=<<4*.25=1>>1|=1»\n#### 1',
    '«3 / 12 = 25%|=25»',
    '«90 cents * 4 = 3.60|=3.6 unchecked» dollars.',
    '«4 × 6 = 25|=25 arithmetic»',
    '«sqrt(9/4) = 1.5|=1.5»',
    '«8⁴ + 1 = 4097|=4097»',
    '«-2^2 = -4|=-4»',
    '«6(4 - 0) = 24|=24»',
    '«$400 000 x 3/100 = $12000|=12000»',
    '«2 × 3 = 6 + 1 = 7|=7»',
    'The other «1/3 is 40|=40 unchecked».',
  ]) {
    it(`reads ${marked}`, () => void check(marked, ALONE));
  }

  for (const response of [
    '3 hours + 24 minutes = 3 hours 24 minutes',
    '576 - 2rs = 504',
    '6/5 X = 48',
    '3^{100} \\equiv 4 \\pmod 7',
    'We work modulo 7. Then 4 × 5 = 6.',
    '4 × 5 ≡ 6',
    '1/cosθ + 3 sqrt(3)/sinθ = 8',
    'If 2 + 2 = 5, anything follows.',
    '\\log_2 8 + 1 = 4',
    '5! + 1 = 121',
    '|3 - 5| + 1 = 3',
    '1 + 2 + ... + 10 = 55',
    '101_2 + 11_2 = 1000_2',
    'The cost - 5 + 3 = 8',
    'Try x = 3: 2 + 1 = 1, which is false.',
    '17 ÷ 5 = 3 remainder 2',
    '56 × 387 = 56 × (300 + 87) = 56 × 300 = 16800, and 56 × 87 = 4872.',
    'y = 169 + 676 - 338 = (169 + 676) = 845 - 338 = 507',
    '448 × 948 = 424, let me do it properly.',
    '3^6 is exactly one third of 3^7.',
    'f(0) = | -1/2 | = 1/2',
    '9^{9^{9}} = 1',
  ]) {
    it(`accuses nothing in ${response}`, () => {
      assert.deepEqual(
        analyze({ ...ALONE, response }).steps.filter(({ check }) => check === 'wrong'),
        [],
      );
    });
  }

  for (const response of [
    '3^{100} \\equiv 5 \\pmod 7',
    '-2^2 = 4',
    '0.1 + 0.2 = 0.4',
    '2^{70} + 1 = 1180591620717411303426',
    '5 apples + 3 pears = 9 fruits',
  ]) {
    it(`proves ${response} wrong`, () => assert.equal(analyze({ ...ALONE, response }).steps[0]?.check, 'wrong'));
  }

  it('does not take a slip that is put right for the first error, and calls nothing lucky', () => {
    const corrected = analyze({
      ...PENS,
      response: '4 × 6 = 25. Let me check: 4 × 6 = 24. 24 × 2 = 48. 48 - 10 = 38.',
    });
    const cancelled = analyze({ ...PENS, response: '4 × 6 = 25. 25 × 2 = 50. 50 - 10 = 38.' });
    assert.deepEqual(
      [corrected.firstError, cancelled.firstError?.step, cancelled.outcome, cancelled.lucky],
      [null, 0, 'correct', false],
    );
  });

  it('gives no role to a calculation amid algebra', () =>
    void check('x + y = 5 and x - y = 1, so 2x = 6. Then «6 / 2 = 3|=3 roleless». The answer is 3.', ALONE));

  it('takes an equation with an unknown for no calculation', () => void check('So 2x + 3 = 9, and', ALONE));

  it('follows values back from the answer', () => {
    const { basis } = check(
      '«4 × 6 = 24|=24» and «4 + 6 = 10|=10 redundant». Again, «6 × 4 = 24|=24 repeat». «24 × 2 = 48|=48». The answer is 48.',
      ALONE,
    );
    assert.equal(basis, 'trace');
  });

  it('follows a fraction and a negative number into the next calculation', () => {
    check('«1/4 × 2 = 1/2|=0.5», and «4 + 1/2 = 4.5|=4.5». The answer is 4.5.', ALONE);
    check('«2 - 6 = -4|=-4», and «-4 + 9 = 5|=5». The answer is 5.', ALONE);
  });

  it('proves a slip before "more", unless a comparison follows', () => {
    check('She needs «30 + 40 - 10 = 40|=40 arithmetic» more. The answer is 40.', ALONE);
    assert.ok(analyze({ ...ALONE, response: '30 + 10 = 4 more pens than 36.' }).steps.every(({ cause }) => !cause));
  });

  it("takes a factor for a term of the reference's sum only if the trace goes on to add", () => {
    const solution = '6 - 1 = 5 hours, 5 × 2 = 10 loaves, 10 × 8 = 80 slices.\n#### 80';
    const departure = (response: string) => analyze({ ...ALONE, solution, response }).departure?.step;
    assert.equal(departure('2 × 6 = 12 loaves, and 12 × 8 = 96 slices.'), 0);
    assert.equal(departure('2 × 6 = 12, and 12 × 8 = 96. Then 96 - 2 = 94.'), 2);
  });

  it('calls nothing a dead end where the answer leads back to no calculation', () =>
    void check('«4 × 6 = 24|=24 roleless».\nThe answer is 16.', ALONE));

  it('misses nothing on another way to the right answer', () => {
    const analysis = check('A box costs «6 × 2 = 12|=12», four cost «12 × 4 = 48|=48», less «48 - 10 = 38|=38».', PENS);
    assert.deepEqual([analysis.basis, analysis.outcome, analysis.missing], ['reference', 'correct', []]);
  });

  it('finds the departure from every right path, and blames nothing that is sound', () => {
    const analysis = check('«6 × 2 = 12|=12». «12 × 4 = 48|=48». «48 + 10 = 58|=58». «58 × 2 = 116|=116».', PENS);
    assert.deepEqual(
      [analysis.firstError, analysis.departure, names(analysis.missing)],
      [null, { step: 2 }, ['4*6=24', '48-10=$38']],
    );
  });

  it('does not take an algebraic solution for a reference', () => {
    const solution = 'Then 2x + 4 = 10, so 2x = 6, and x = 6/2 = 3.\n#### 3';
    assert.equal(check('«10 / 2 = 5|=5».', { ...ALONE, solution }).basis, 'trace');
  });

  it('puts the departure on the last step of a trace that stops early', () =>
    assert.deepEqual(check('«4 × 6 = 24|=24». «24 × 2 = 48|=48».', PENS).departure, { step: 1 }));

  it('gives no verdict on arithmetic that may be modular, where a graph problem could not be read', () => {
    const problem =
      "The number of each Elm's Aldi is half of each Oak's Aldi. The number of each Oak's Aldi is 8. How many Aldi does Elm have?";
    assert.equal(check('«8 + 4 = 2|=2 unchecked».', { problem }).problemFault?.kind, 'unreadable');
  });
});
