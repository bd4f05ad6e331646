import assert from 'node:assert/strict';
import fc from 'fast-check';
import { generateProblems } from '../../../src/problem/generator/generate';
import { given, graphOf } from './read';

const WORDINGS = [
  'Background: There are 2 types of Enclosure: Big Pond and St. Jo Cage.\nThere are 2 types of Animal: Eel and Newt 2.\n' +
    "Each Big Pond has Eel and Newt 2.\nThe number of each Big Pond 's Eel equals 4.\n" +
    "The number of each Big Pond 's Newt 2 equals 3 times each Big Pond 's Eel.\n" +
    'How many Animal does Big Pond have? The modulus is 7.',
  `Problem: ${given("Fir's Spar", 2)}How many Spar does Fir have? Solution: The number of each Fir's Spar is 2. ` +
    `Problem: - The number of each Elm's Aldi is 3 - The number of each Elm's Lidl is 2 more than each Elm's Aldi ` +
    'Question: How many Lidl does Elm have? Work modulo 4.',
  "1. The number of each Elm's Aldi is 2. 2. The number of each Elm's Lidl is the sum of each Elm's Aldi, 1, and 3. " +
    '3. How many Lidl does Elm have? Use mod 5.',
  "The number of Elm's Aldi equals 2. The number of Elm's Lidl equals (the product of 4 and (the sum of the number " +
    "of Elm's Aldi and 3)). What is the number of Elm's Lidl? Use a modulus of 23.",
  'The number of adult owl in J. Paul Farm equals 30. The average number of newborn children per adult owl in J. Paul ' +
    'Farm equals 2. What is the total number of newborn animal children in J. Paul Farm?',
  'Let A = 1, B = 20 - C, D = 9 × (A + C) - B, C = E = 8 and F = 2 + A. What is the value of D?',
  'Given: - A = 4 - B = 9 - A - C = B * 2 Find C.',
  'Q: X = 1, Y = X + 1. What is Y? A: Y = 2. Q: X = 3, Y = X * X. What is Y?',
];

const problems = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...WORDINGS) },
  fc
    .tuple(fc.nat(), fc.integer({ min: 2, max: 12 }))
    .map(
      ([seed, op]) => `Work mod 10. ${[...generateProblems({ seed, modulus: 10, ops: [op], perOp: 1 })][0]!.problem}`,
    ),
);

function meaningOf(text: string) {
  const { parameters, asked, modulus } = graphOf(text, {});
  assert.notEqual(asked.value, null);
  return { asked: asked.name, modulus, parameters: parameters.map(({ name, rule, value }) => ({ name, rule, value })) };
}

describe('white space in a problem', () => {
  it('may be wrapped at any width', () => {
    const breaks = fc.constantFrom('\n', '\r\n', ' \n', '\n    ', '\n\t');
    fc.assert(
      fc.property(problems, fc.integer({ min: 1, max: 120 }), breaks, (text, width, lineBreak) => {
        const wrapped = text.replace(new RegExp(`(.{1,${width}})(?:\\s|$)`, 'g'), `$1${lineBreak}`);
        assert.deepEqual(meaningOf(wrapped), meaningOf(text));
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it('may be of any kind and length', () => {
    const space = fc.constantFrom(' ', '  ', '\t', '\n', '\r\n', '\n\n', '\u00a0', '\u202f', '\u3000');
    fc.assert(
      fc.property(problems, fc.array(space, { minLength: 1, maxLength: 9 }), (text, spaces) => {
        let count = 0;
        const respaced = text.replace(/\s/g, () => spaces[count++ % spaces.length]!);
        assert.deepEqual(meaningOf(respaced), meaningOf(text));
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});
