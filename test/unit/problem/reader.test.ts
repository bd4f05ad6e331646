import assert from 'node:assert/strict';
import { readProblem } from '../../../src/problem/reader/read-problem';
import { faultOf, given, solve } from './read';

describe('reading a problem', () => {
  const TWO_STORES =
    given("Elm's Aldi", 3) +
    given("Oak's Lidl", "8 more than each Elm's Aldi") +
    given("Oak's Aldi", 5) +
    'How many Lidl does Oak have?';
  const TWO_STORES_SOLVED = { answer: 1, op: 2, needed: ["Elm's Aldi", "Oak's Lidl"] };

  for (const [rule, answer, op] of [
    ["each Elm's Aldi", 7, 2],
    ["2 times more than each Elm's Aldi", 4, 2],
    ["2 times as much as each Elm's Aldi", 4, 2],
    ["8 more than the number of each Elm's Aldi", 5, 2],
    ["2 less than each Elm's Aldi", 5, 2],
    ["the difference of each Elm's Lidl and each Elm's Aldi", 7, 3],
    ["3 times the sum of each Elm's Lidl, each Elm's Aldi, and each Elm's Lidl", 5, 5],
    ["(the product of 4 and (the difference between the number of Elm's Aldi and the number of Elm's Lidl))", 2, 4],
  ] as const) {
    it(`takes "${rule}"`, () => {
      const text =
        given("Elm's Aldi", 7) + given("Elm's Lidl", 4) + given("Oak's Aldi", rule) + 'How many Aldi does Oak have?';
      const solved = solve(text);
      assert.deepEqual([solved.answer, solved.op], [answer, op]);
    });
  }

  for (const [how, change] of Object.entries({
    'curly apostrophes': (text: string) => text.replaceAll("'", '’'),
    'a space before the possessive': (text: string) => text.replaceAll("'s", " 's"),
    'one bullet a sentence': (text: string) => `- ${text.replaceAll('. ', '.\n- ')}`,
    'a numbered list with no full stops': (text: string) =>
      text
        .split('. ')
        .map((sentence, i) => `${i + 1}. ${sentence}`)
        .join('\n'),
    'a heading of its own': (text: string) => `Facts: ${text}`,
    'no question mark': (text: string) => `${text.slice(0, -1)}\n\nThink it through`,
    'examples before and instructions after': (text: string) =>
      `Solve it.\n\nProblem: ${given("Fir's Spar", 2)}How many Spar does Fir have?\n` +
      `Solution: Define Fir's Spar as A; A = 2. The answer is 2.\n\nProblem: ${text}\nAnswer with 1 number.`,
  })) {
    it(`reads the same with ${how}`, () => assert.deepEqual(solve(change(TWO_STORES)), TWO_STORES_SOLVED));
  }

  it('adds up totals through several layers, and counts 2n operands for a deep one', () => {
    const text =
      given("Elm's Aldi", 2) +
      given("Elm's Lidl", 3) +
      given("Aldi's Jam", 4) +
      given("Lidl's Jam", 1) +
      given("Jam's Sugar", 5);
    assert.deepEqual(solve(`${text}How many Ingredient does Elm have?`, { modulus: 1000 }).answer, 55);
    assert.equal(solve(`${text}How many Product does Elm have?`).op, 4 + 2 + 3);
  });

  it('gives a total with no children the value 0, as a needed step', () => {
    const text = given("Aldi's Jam", "4 more than each Jam's Ingredient") + 'How many Jam does Aldi have?';
    assert.deepEqual(solve(text, { modulus: 10, answer: 4 }), {
      answer: 4,
      op: 2,
      needed: ["Aldi's Jam", "Jam's Ingredient"],
    });
  });

  it('takes any categories that a background declares', () => {
    const text =
      'There are 2 types of Ship: Wren and Tern. There are 2 types of Crate: Red and Blue. ' +
      given("Wren's Red", 2) +
      given("Wren's Blue", 3) +
      'How many Crates does Wren have?';
    assert.equal(solve(text).answer, 5);
  });

  it('splits names that hold a possessive, "and", a bracket or a full stop', () => {
    const text =
      given("Arts and Crafts Park's Sam's Club", 2) +
      given("Sam's Club's Beach Ball 9", 3) +
      given(
        "Arts and Crafts Park's Joe's",
        "the sum of each Arts and Crafts Park's Sam's Club and each St. Jo (UK)'s Tea",
      ) +
      given("St. Jo (UK)'s Tea", 1) +
      given("Joe's 's Tea", 4) +
      'How many Product does Arts and Crafts Park have?';
    assert.equal(
      solve(`There are 2 types of Product: Tea and Beach Ball 9. ${text}`, { modulus: 100 }).answer,
      2 * 3 + 3 * 4,
    );
  });

  it('tells an initial from the end of a sentence', () => {
    const text =
      given("Elm's Vitamin C", "each Oak's Shop D.C.") +
      given("Oak's Shop D.C.", "each Fir's Vitamin C") +
      given("Fir's Vitamin C", 2);
    assert.equal(solve(`${text}How many Vitamin C does Elm have?`).answer, 2);
  });

  it('calls unclear layers ambiguous, unless the worked solution or the answer settles them', () => {
    const text = given("Jam's Sugar", 4) + 'How many Ingredient does Jam have?';
    assert.deepEqual(faultOf(text), ['ambiguous', 'How many Ingredient does Jam have?']);
    const solution = "Define Jam's Sugar as a; so a = 4. Define Jam's Ingredient as b; so b = a = 4.";
    assert.equal(solve(text, { modulus: 10, solution }).answer, 4);
    assert.equal(solve(text, { modulus: 10, answer: 4 }).answer, 4);
  });

  it("reads GSM-Infinite's counts, averages and totals, with no modulus", () => {
    const text =
      'The number of adult owl in Oak Farm equals 30. The number of adult fox in Oak Farm equals 2 plus the number of adult owl in Oak Farm. ' +
      'The average number of newborn children per adult owl in Oak Farm equals 2. ' +
      'The average number of newborn children per adult fox in Oak Farm equals the total number of adult animals in Oak Farm. ' +
      'What is the total number of newborn animal children in Oak Farm?';
    assert.equal(solve(text, { fallbackModulus: 23 }).answer, 30 * 2 + 32 * 62);
  });

  it('reads titles that hold a possessive, "in", "is" or a mark', () => {
    const [love, spy] = ["film about ann's love in winter", 'film about what if he is dr. no?'];
    const place = 'Shadows in Frames Gala';
    const text =
      `The number of ${love} in ${place} equals 2. The number of ${spy} in ${place} equals 3. ` +
      `The number of short film in J. Paul Fest equals 2 times the number of ${spy} in ${place}. ` +
      `The number of long film in J. Paul Fest equals the total number of movies in ${place}. ` +
      'What is the total number of movies in J. Paul Fest?';
    assert.equal(solve(text, {}).answer, 2 * 3 + (2 + 3));
  });

  it('keeps large values exact', () => {
    const steps = Array.from(
      { length: 40 },
      (_, i) => `The number of n${i + 1} in Oak equals 7 times the number of n${i} in Oak.`,
    );
    const text = `The number of n0 in Oak equals 1. ${steps.join(' ')} What is the number of n40 in Oak?`;
    assert.equal(solve(text, {}).answer, 7n ** 40n);
  });

  it('solves a chain 10,000 deep, into a graph that can be sent to another thread', () => {
    const links = Array.from({ length: 10_000 }, (_, i) =>
      given(`Elm's Shop ${i + 1}`, `1 more than each Elm's Shop ${i}`),
    );
    const text = `${links.reverse().join('')}${given("Elm's Shop 0", 3)}How many Shop 10000 does Elm have?`;
    assert.equal(structuredClone(readProblem(text, { modulus: 23 })).graph!.asked.value, 10_003 % 23);
  });

  it('finds no graph and no fault in an ordinary word problem', () => {
    assert.equal(faultOf('The number of cats is 4. Ann buys 2 more. How many cats does Ann have?'), null);
    assert.equal(faultOf('The number of cats is 4. How many dogs does Ann have?'), null);
  });
});
