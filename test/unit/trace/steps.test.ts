import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import { check, names, STORES } from './check';

const ALDI = "«Elm Park's Aldi = 3|Elm Park's Aldi=3»";
const TEA = "«Aldi's Green Tea = 6|Aldi's Green Tea=6»";
const JAM = "«Aldi's Jam = 4|Aldi's Jam=4»";

describe('steps on a graph', () => {
  it('reads initials as steps while a goal that was declared first waits for its value', () => {
    const response = "Let x be Elm Park's Lidl. Elm Park's Aldi is known. A_GT = 2 × 3 = 6. A_J = 8 + 6 = 4.";
    const { steps } = analyze({ ...STORES, response });
    assert.deepEqual(
      steps.map(({ parameter }) => parameter!.name),
      ["Aldi's Green Tea", "Aldi's Jam"],
    );
  });

  const notations = {
    'reversed and plural names':
      "The «Aldis in Elm Park are 3|Elm Park's Aldi=3», and there are «6 green teas per Aldi|Aldi's Green Tea=6».",
    'what an owner has': "«Aldi has 6 Green Tea|Aldi's Green Tea=6» and «four jars of jam|Aldi's Jam=4».",
    'items under a heading':
      "### Aldi\n- «Green Tea: 2 × 3 = 6|Aldi's Green Tea=6»\n- «Jam: 5|Aldi's Jam=5 unsupported»",
    'arrows and functions': "«Elm Park → Aldi = 3|Elm Park's Aldi=3»; «N(Aldi, Green Tea) = 6|Aldi's Green Tea=6»",
    'declared subscripts':
      "- \\( T_{A} \\): Green Tea in each Aldi\n- \\( J \\): Aldi's Jam\n\n\\[ «T_A = 2 \\cdot 3 = 6|Aldi's Green Tea=6» \\]",
    'a list of declarations':
      "T, J = Green Tea and Jam in Aldi\n«J = 4|Aldi's Jam=4», «T = 7|Aldi's Green Tea=7 unsupported»",
    'a name after its equation': "«X = 2 × 3 = 6|Aldi's Green Tea=6», where X is the Green Tea at Aldi.",
    'undeclared identifiers':
      "«EP_Aldi = 3|Elm Park's Aldi=3»\n«aldi_green_tea = 2 * EP_Aldi  # 6|Aldi's Green Tea=6»\n«AldiJam = 5|Aldi's Jam=5 unsupported»",
    'a reused letter':
      "«Let x be Elm Park's Aldi; x = 3|Elm Park's Aldi=3». «Let x be Oak Hill's Aldi; x = 7|Oak Hill's Aldi=7 redundant».",
    'a temporary': `${TEA}. «Define Aldi's Jam as J; t = 8 + 6 = 14; so J = t = 4|Aldi's Jam=4».`,
    'a chain over several lines': "«Aldi's Jam\n  = 8 + 6\n  = 14 ≡ 4 (mod 10)|Aldi's Jam=4»",
    'unreduced and negative values':
      "«Aldi's Jam is 14|Aldi's Jam=14», and «Aldi's Green Tea is −4|Aldi's Green Tea=-4».",
    'a reduction in the next sentence': "«Aldi's Jam is 8 + 6 = 14. Modulo 10, that is 4|Aldi's Jam=4».",
    'a remainder, and not its quotient':
      "«Aldi's Jam = 8 + 6 = 14\n14 ÷ 10 = 1 remainder 4|Aldi's Jam=4». «Elm Park's Lidl = 11 / 10 = 1 R 1|Elm Park's Lidl=1».",
    'a remainder in words':
      "«Aldi's Jam = 8 + 6 = 14, and 14 divided by 10 is 1, with a remainder of 4|Aldi's Jam=4». So",
    'a wrong remainder':
      "«Aldi's Jam = 8 + 6 = 14. \\frac{14}{10} = 1 \\text{ remainder } 5|Aldi's Jam=5 reduction». So",
    'a quotient that is given as the value': "«Aldi's Green Tea = 30 / 10 = 3|Aldi's Green Tea=3 misread». So",
    'kinds of an item, and kinds that are given as a total':
      "«Aldi has 6 kinds of Green Tea|Aldi's Green Tea=6». «Aldi's Product = 2|Aldi's Product=2 unsupported» types. So",
    'a dialogue with itself':
      "Q: What is given?\nA: «Elm Park has 3 Aldi|Elm Park's Aldi=3».\n\nQ: And «Aldi's Jam?\nA: 8 + 6 = 14|Aldi's Jam=14».\n\nQ: And",
    'a value that agrees by chance with that of another name':
      "Lidl's Jam is 4 * 5 + 3 = 23.\nSo much for that.\n«Elm Park's Aldi = 3|Elm Park's Aldi=3», and",
    'a declaration that is made again':
      "«Define Aldi's Jam as J; J = 4|Aldi's Jam=4».\n«Define Aldi's Jam as J; J = 4|Aldi's Jam=4 repeat».\nSo",
    'a name with two owners':
      "«Define Elm Park's Aldi's Green Tea as t; t = 2 × 3 = 6|Aldi's Green Tea=6».\n«Define Elm Park's Aldi's Jam as j; j = 8 + t = 8 + 6 = 4|Aldi's Jam=4». So",
    "a step after another's unfinished working":
      "Define Oak Hill's Aldi as n; N = 2 + 4 = 6.\n«Define Aldi's Jam as J; J = 8 + 6 = 4|Aldi's Jam=4». So",
    'a table of names': "| Quantity | Working | Value |\n|---|---|---|\n| «Aldi's Jam | 8 + 6 = 14 | 4|Aldi's Jam=4» |",
    'a table of owners and items':
      "| Store | Green Tea | Jam |\n|---|---|---|\n| «Aldi | 6|Aldi's Green Tea=6» | «8 + 6 ≡ 4|Aldi's Jam=4» |",
    'a value some way after its name': "Next comes «Aldi's Green Tea. That gives 2 × 3 = 6|Aldi's Green Tea=6».",
    'a table that is headed by part of a name':
      "| Park | Aldi | Lidl |\n|---|---|---|\n| «Elm Park | 3|Elm Park's Aldi=3» | «1|Elm Park's Lidl=1» |",
    'initials in a phrase': "«EP has 3 Aldi|Elm Park's Aldi=3», and «OH's Aldi is 7|Oak Hill's Aldi=7 redundant». So",
    'an equation that ends in its name': "«2 × 3 = 6 = Aldi's Green Tea|Aldi's Green Tea=6». So",
    'values before their names':
      "«3 = Elm Park's Aldi|Elm Park's Aldi=3»\n«7 — Green Tea in each Aldi|Aldi's Green Tea=7 unsupported»",
    'a table with the value first':
      "| Value | Quantity |\n|---|---|\n| «3 | Elm Park's Aldi|Elm Park's Aldi=3» |\n| «5 | Aldi's Green Tea|Aldi's Green Tea=5 unsupported» |\n\nSo",
    JSON: `[{"quantity": "«Aldi's Green Tea", "work": "2 * 3", "value": 6|Aldi's Green Tea=6»},\n{"value": «5,\n"owner": "Aldi",\n"item": "Jam|Aldi's Jam=5 unsupported»"}] and`,
    'lists that go respectively':
      "Aldi's Green Tea and Aldi's Jam are «6|Aldi's Green Tea=6» and «5|Aldi's Jam=5 unsupported», respectively, and",
    'one value for two names':
      "«Aldi's Product|Aldi's Product=6 total» = «Aldi's Green Tea = 6|Aldi's Green Tea=6», and",
    'terse abbreviations':
      "«elm ald 3|Elm Park's Aldi=3»\n«ald gre = 2x3 = 7|Aldi's Green Tea=7 arithmetic»\n«Ald.jam=8+7≡₁₀5|Aldi's Jam=5 inherited»\nso",
    'code with values in comments':
      "«tea_per_aldi = 2 * 3  // 6|Aldi's Green Tea=6»\n«jam_per_aldi = (8 + tea_per_aldi) % MOD  # 14 -> 5|Aldi's Jam=5 reduction»\nand",
    'aligned LaTeX':
      "\\begin{aligned}\n\\text{«Jam}_{\\text{Aldi}} &= 8 + 2\\,(3) \\\\\n&= 14 \\\\\n&\\equiv 4|Aldi's Jam=4»\n\\end{aligned} and",
    'a sentence that doubts only its first clause':
      "You might expect more, but «Aldi's Jam is 5|Aldi's Jam=5 unsupported», and",
    'an operand with its value': "«Aldi's Green Tea (6)|Aldi's Green Tea=6» plus eight is what we need next.",
  };
  for (const [name, marked] of Object.entries(notations)) it(`reads ${name}`, () => void check(marked));

  const nonSteps = {
    'a formula with no value': "Aldi's Jam is 8 more than Aldi's Green Tea.",
    'a supposition': "If Aldi's Jam were 5, we would be done. Is Aldi's Green Tea 2? Let me see",
    'a denial': "Aldi's Jam is not 5, and Aldi's Green Tea ≠ 2, and",
    'what follows from a supposition': "If Aldi's Green Tea were 7, Aldi's Jam would be 5, and",
    'a value that is taken back at once': "Aldi's Jam = 5, wait, no, let me see",
    'the last operand of a sum': "The sum of those teas and Aldi's Jam is 9, roughly speaking, and",
    'a parameter that does not exist': "Lidl's Jam = 4, and",
    'a letter that is defined anew as something unknown':
      "Define Aldi's Jam as h. Define Aldi's Tofu's Cloves as h; h = 2, and",
    'the first term of a total': "Aldi's Product: 9 teas with 2 each, and",
    'a coefficient': "Let \\( T_A \\) be Aldi's Green Tea: \\( T_A = 2 E_A \\), and",
    'a count of kinds': 'Aldi has 2 products, namely',
    'a wrong count of kinds': 'For Aldi, there are 3 types of Product. Aldi has 5 different kinds of products, and',
    'a restated background':
      'There are 2 types of District: Elm Park and Oak Hill. There are 3 types of Supermarket, and',
    'a name with two owners that does not exist': "Define Elm Park's Lidl's Jam as j; j = 8 + 6 = 4, and",
    'an unclear name with a value that fits nothing': 'The Aldi count is 5, and',
  };
  for (const [name, text] of Object.entries(nonSteps)) it(`sees no step in ${name}`, () => void check(text));

  it('reads a wrong value wherever it would read the right one', () => {
    for (const [tea, jam, products] of [
      [6, 4, 0],
      [7, 5, 2],
    ]) {
      const { steps } = analyze({
        ...STORES,
        response: `Elm Park has 3 Aldi. The tea is ${tea}. The jam is ${jam}. Products: ${products}. So`,
      });
      assert.deepEqual(
        steps.map(({ value }) => value),
        [3, tea, jam, products],
      );
    }
  });

  it('takes later use for evidence of what a value was', () => {
    const start =
      'Elm Park has 3 Aldi. Then there is the tea. I remember something about it. That came to 7, I believe.';
    const { steps, firstError } = analyze({ ...STORES, response: `${start} Aldi's Jam = 8 + 7 = 5. So` });
    assert.equal(steps[firstError!.step]!.parameter!.name, "Aldi's Green Tea");
  });

  it('tells a parameter that is never mentioned from one whose value we did not read', () => {
    const { missing, parameterHit } = check(
      `${ALDI}, ${TEA}. Then Aldi's Jam follows. «Elm Park's Lidl = 1|Elm Park's Lidl=1».`,
    );
    assert.deepEqual(
      missing.map(({ name, mentioned, neededAt }) => [name, mentioned, neededAt]),
      [
        ["Aldi's Jam", true, 2],
        ["Aldi's Product", false, 2],
      ],
    );
    assert.equal(parameterHit, 3 / 5);
  });

  it('starts roles afresh in each part', () => {
    const { parts } = check(`<think>${ALDI}. «Elm Park has 3 Aldi|Elm Park's Aldi=3 repeat».</think>\n${ALDI}, and`);
    assert.deepEqual(
      parts.map(({ counts }) => counts),
      [
        { necessary: 1, repeat: 1, redundant: 0 },
        { necessary: 1, repeat: 0, redundant: 0 },
      ],
    );
  });

  it('leaves values unchecked that depend on an unknown modulus, and grades by the gold answer', () => {
    const { outcome } = check(
      `${TEA}. «Aldi's Jam = 8 + 6 = 4|Aldi's Jam=4 unchecked». «Elm Park's Lidl = 1|Elm Park's Lidl=1 unchecked».`,
      { problem: STORES.problem, answer: 1 },
    );
    assert.equal(outcome, 'correct');
  });

  it('reports the share of equations that it could not read', () => {
    assert.equal(check(`${ALDI}\nAldi = 5\nand so`).shares.unread, 1 / 2);
  });
});

describe('the first error', () => {
  const start = `${ALDI}. ${TEA}.`;
  const errors = {
    arithmetic: [
      "«Aldi's Jam = 8 + 6 = 15|Aldi's Jam=15 arithmetic».",
      'this step gets 15 where its own numbers give 14',
    ],
    reduction: [
      "«Aldi's Jam = 8 + 6 = 14, and 14 mod 10 = 1|Aldi's Jam=1 reduction».",
      'this step reduces 14 to 1, and modulo 10 it is 4',
    ],
    misread: [
      "«Aldi's Jam = 8 + Elm Park's Aldi = 1|Aldi's Jam=1 misread».",
      "this step uses Elm Park's Aldi in place of Aldi's Green Tea",
    ],
    total: [
      `${JAM}. «Aldi's Product = Aldi's Jam = 4|Aldi's Product=4 total».`,
      "this step leaves out Aldi's Green Tea",
    ],
    unsupported: ["«Aldi's Jam = 9|Aldi's Jam=9 unsupported».", 'this step gives 9 with no working that we could read'],
  };
  for (const [cause, [marked, fault]] of Object.entries(errors)) {
    it(`can be ${cause}`, () => {
      const { firstError, steps } = check(`${start} ${marked} So`);
      assert.deepEqual(firstError, { step: steps.length - 1, cause });
      assert.equal(steps.at(-1)!.explanation!.split(', but ')[1], `${fault}.`);
    });
  }

  it('explains itself with the rule and its values', () => {
    const { steps } = check(`${start} «Aldi's Jam = 9|Aldi's Jam=9 unsupported». So`);
    assert.match(steps[2]!.explanation!, /^Aldi's Jam is 8 \+ Aldi's Green Tea = 8 \+ 6 ≡ 4, but /);
  });

  it('does not say that a total is left out where its children are added up', () => {
    const problem = STORES.problem
      .replace('8 more than', '7 more than')
      .replace(/The number of each Elm Park's Lidl .*\n.*/, 'How many Product does Oak Hill have?');
    const { steps } = check(
      `${TEA}. «Aldi's Jam = 3|Aldi's Jam=3». «Oak Hill's Product = 6 + 3 = 9|Oak Hill's Product=9 total». So`,
      {
        ...STORES,
        problem,
      },
    );
    assert.match(steps[2]!.explanation!, /leaves out Oak Hill's Aldi\.$/);
  });

  it('tells an input that is replaced from one that is left out', () => {
    const problem = STORES.problem
      .replace('8 more than', '7 more than')
      .replace(/The number of each Elm Park's Lidl .*\n.*/, 'How many Product does Oak Hill have?');
    const faultOf = (working: string, value: number) =>
      check(
        `«Oak Hill's Aldi = 7|Oak Hill's Aldi=7». ${TEA}. «Aldi's Jam = 3|Aldi's Jam=3». «Oak Hill's Product = ${working} = ${value}|Oak Hill's Product=${value} total». So`,
        { ...STORES, problem },
      ).steps[3]!.explanation!.split(' this step ')[1];
    assert.equal(faultOf('6 + 3', 9), "leaves out Oak Hill's Aldi.");
    assert.equal(faultOf('2 × 9', 18), "uses something else in place of Oak Hill's Aldi.");
  });

  it('is passed on as inherited, even through a skipped total', () => {
    const analysis = check(
      `${start} «Aldi's Jam = 5|Aldi's Jam=5 unsupported». «Elm Park's Lidl = 1 + 6 + 5 = 2|Elm Park's Lidl=2 inherited».`,
    );
    assert.deepEqual(
      [analysis.firstError?.step, analysis.outcome, names(analysis.missing)],
      [2, 'wrong', ["Aldi's Product"]],
    );
  });

  it('is not a mistake that was corrected, nor one on an unneeded parameter', () => {
    const marked = `«Oak Hill's Aldi = 2|Oak Hill's Aldi=2 redundant misread». «Aldi's Jam = 5|Aldi's Jam=5 unsupported». Let me look again: ${JAM}. So`;
    assert.equal(check(marked).firstError, null);
  });

  it('is not named where the fault may lie in an input whose value was not read', () => {
    const { firstError, suspicion, steps, missing } = check(
      `${ALDI}. «Aldi's Jam = 8 + 7 = 5|Aldi's Jam=5 suspect». So`,
    );
    assert.deepEqual([firstError, suspicion, names(steps[1]!.suspects!)], [null, { step: 1 }, ["Aldi's Green Tea"]]);
    assert.equal(missing.find(({ name }) => name === "Aldi's Green Tea")!.mentioned, true);
  });

  it('is named after a copy, whose value is no sign of an unread input', () => {
    const { firstError } = check(
      `«Define Elm Park's Aldi as a; a = 3|Elm Park's Aldi=3». «Define Oak Hill's Aldi as b; b = a = 3|Oak Hill's Aldi=3 redundant misread». «Aldi's Jam = 5|Aldi's Jam=5 unsupported». So`,
    );
    assert.deepEqual(firstError, { step: 2, cause: 'unsupported' });
  });

  it('is named despite an unread input where the step itself is proved wrong', () => {
    const { firstError } = check(`${ALDI}. «Aldi's Jam = 8 + 7 = 6|Aldi's Jam=6 arithmetic». So`);
    assert.deepEqual(firstError, { step: 1, cause: 'arithmetic' });
  });

  it('makes a correct answer lucky', () => {
    assert.ok(check(`«Aldi's Jam = 5|Aldi's Jam=5 unsupported». The answer is «1|Elm Park's Lidl=1».`).lucky);
  });
});

describe('a wrong value that the rule gives from wrong inputs', () => {
  const WRONG_ALDI = "«Elm Park's Aldi = 4|Elm Park's Aldi=4 misread»";
  const WRONG_TEA = "«Aldi's Green Tea = 8|Aldi's Green Tea=8 inherited»";
  const jam = (check: string) => `«Aldi's Jam = 6|Aldi's Jam=6 ${check}»`;

  it('is inherited after them, or before them where the trace goes on to derive it', () => {
    check(`${WRONG_ALDI}. ${jam('inherited')}.`);
    check(`${jam('inherited')}. ${WRONG_TEA}. ${WRONG_ALDI}.`);
    check(`${jam('inherited')}. ${WRONG_ALDI}. ${jam('repeat inherited')}.`);
  });

  it('is its own fault where only a later and distant value would excuse it', () => {
    check(`${jam('unsupported')}. ${WRONG_ALDI}.`);
  });

  it('is its own fault where its working follows another rule', () => {
    const oak = "«Oak Hill's Aldi = 7|Oak Hill's Aldi=7 redundant»";
    check(`${WRONG_ALDI}. ${WRONG_TEA}. ${oak}. «Aldi's Jam = 9 + Oak Hill's Aldi = 16|Aldi's Jam=16 misread».`);
  });
});

describe('a wrong value that is said again', () => {
  it('is not put down to an input that does not explain it', () => {
    const response = "Aldi's Green Tea = 8. Aldi's Jam = 1. Aldi's Jam = 1.";
    assert.match(analyze({ ...STORES, response }).steps[2]!.explanation!, /repeats an earlier mistake/);
  });
});

describe('a value with half a name and no working', () => {
  const list = "Aldi's products:\n- Green Tea: 6\n- Jam: 4";
  const namesIn = (response: string) => analyze({ ...STORES, response }).steps.map(({ parameter }) => parameter!.name);

  it('is left unread after a worked answer, and read after a bare one', () => {
    assert.ok(!namesIn(`Elm Park's Aldi = 3. The answer is 5.\n\n${list}`).includes("Aldi's Jam"));
    assert.ok(namesIn(`The answer is 5.\n\n${list}`).includes("Aldi's Jam"));
  });
});
