import assert from 'node:assert/strict';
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
    '«10 / 3 ≈ 3.33|=3.33»',
    '«4*.25=<<4*.25=1>>1|=1»',
    '«3 / 12 = 25%|=25»',
    '«90 cents * 4 = 3.60|=3.6 unchecked» dollars.',
    '«4 × 6 = 25|=25 arithmetic»',
    'sqrt«(9/4) = 1.5|=1.5 unchecked»',
    'The other «1/3 is 40|=40 unchecked».',
    '«6/5 X = 48|=48 unchecked»',
  ]) {
    it(`reads ${marked}`, () => void check(marked, ALONE));
  }

  it('takes an equation with an unknown for no calculation', () => void check('So 2x + 3 = 9, and', ALONE));

  it('follows values back from the answer', () => {
    const { basis } = check(
      '«4 × 6 = 24|=24» and «4 + 6 = 10|=10 redundant». Again, «6 × 4 = 24|=24 repeat». «24 × 2 = 48|=48». The answer is 48.',
      ALONE,
    );
    assert.equal(basis, 'trace');
  });

  it('calls nothing a dead end where the answer leads back to no calculation', () =>
    void check('«4 × 6 = 24|=24».\nThe answer is 16.', ALONE));

  it('misses nothing on another way to the right answer', () => {
    const analysis = check('A box costs «6 × 2 = 12|=12», four cost «12 × 4 = 48|=48», less «48 - 10 = 38|=38».', PENS);
    assert.deepEqual([analysis.basis, analysis.outcome, analysis.missing], ['reference', 'correct', []]);
  });

  it('blames the step that leaves every right path, however sound its arithmetic', () => {
    const analysis = check(
      '«6 × 2 = 12|=12». «12 × 4 = 48|=48». «48 + 10 = 58|=58 misread». «58 × 2 = 116|=116 inherited».',
      PENS,
    );
    assert.deepEqual([analysis.firstError?.step, names(analysis.missing)], [2, ['4*6=24', '48-10=$38']]);
  });

  it('does not take an algebraic solution for a reference', () => {
    const solution = 'Then 2x + 4 = 10, so 2x = 6, and x = 6/2 = 3.\n#### 3';
    assert.equal(check('«10 / 2 = 5|=5».', { ...ALONE, solution }).basis, 'trace');
  });

  it('blames the last step of a trace that stops early', () =>
    void check('«4 × 6 = 24|=24». «24 × 2 = 48|=48 misread».', PENS));

  it('gives no verdict on arithmetic that may be modular, where a graph problem could not be read', () => {
    const problem =
      "The number of each Elm's Aldi is half of each Oak's Aldi. The number of each Oak's Aldi is 8. How many Aldi does Elm have?";
    assert.equal(check('«8 + 4 = 2|=2 unchecked».', { problem }).problemFault?.kind, 'unreadable');
  });
});
