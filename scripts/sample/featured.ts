/** The sample's first traces. Between them they show every kind of mark. */

const FARM = [
  'Background: There are 2 types of Farm: Hill Farm and Lake Farm. There are 2 types of Barn: Red Barn and Old Barn.',
  'There are 2 types of Animal: Goat and Hen. Each Hill Farm has Red Barn. Each Lake Farm has Old Barn.',
  "Each Red Barn has Goat and Hen. Each Old Barn has Hen.\nThe number of each Hill Farm's Red Barn is 3.",
  "The number of each Lake Farm's Old Barn is 6.",
  "The number of each Red Barn's Goat is 4 more than each Hill Farm's Red Barn.",
  "The number of each Old Barn's Hen is 1 more than each Lake Farm's Old Barn.",
  "The number of each Red Barn's Hen is 2 times as much as each Red Barn's Goat.",
  'How many Animal does Hill Farm have?',
].join(' ');

const farm = { model: 'hasty (example)', op: 5, modulus: 10, problem: FARM, answer: 3 };

export const FEATURED = [
  {
    id: 'dropped-layer',
    ...farm,
    response: [
      "Hill Farm's Red Barn = 3.",
      "Lake Farm's Old Barn = 6.",
      "Old Barn's Hen = 1 + 6 = 7.",
      "Red Barn's Goat = 4 + 3 = 7.",
      "Red Barn's Hen = 2 × 7 = 14 ≡ 4.",
      "To be sure, Red Barn's Goat = 4 + 3 = 7.",
      "Hill Farm's Animal = 7 + 4 = 11 ≡ 1.",
      'The answer is 1.',
    ].join('\n'),
  },
  {
    id: 'slip',
    ...farm,
    response: [
      "Hill Farm's Red Barn = 3.",
      "Red Barn's Goat = 4 + 3 = 8.",
      "Red Barn's Hen = 2 × 8 = 16 ≡ 6.",
      "Red Barn's Animal = 8 + 6 = 14 ≡ 4.",
      "Hill Farm's Animal = 3 × 4 = 12 ≡ 2.",
      'The answer is 2.',
    ].join('\n'),
  },
  {
    id: 'summary-skips-a-total',
    ...farm,
    model: 'thorough (example)',
    reasoning: [
      "Start from what is given: Hill Farm's Red Barn is 3. Then Red Barn's Goat is 4 + 3 = 7, and Red Barn's Hen is 2 × 7 = 14, which is 4 modulo 10.",
      "Does the other farm matter? Lake Farm's Old Barn is 6. No, nothing here uses it.",
      "So Red Barn's Animal is 7 + 4 = 11 ≡ 1, and Hill Farm's Animal is 3 × 1 = 3.",
      "Wait, let me check. Red Barn's Goat is 4 + 3 = 7. Yes, that holds.",
    ].join('\n\n'),
    response: [
      "- Hill Farm's Red Barn = 3",
      "- Red Barn's Goat = 7",
      "- Red Barn's Hen = 4",
      "- Hill Farm's Animal = 3",
      '',
      'The answer is \\boxed{3}.',
    ].join('\n'),
  },
  {
    id: 'lucky',
    ...farm,
    response: [
      "Define Hill Farm's Red Barn as A; A = 3.",
      "Define Red Barn's Goat as B; B = 4 + A = 4 + 3 = 7.",
      "Define Red Barn's Hen as C; C = 2 + B = 2 + 7 = 9.",
      "Define Red Barn's Animal as D; D = B + C = 7 + 9 = 1.",
      "Define Hill Farm's Animal as E; E = A * D = 3 * 1 = 3.",
      'The answer is 3.',
    ].join('\n'),
  },
  {
    id: 'cut-off',
    ...farm,
    response:
      "<think>Hill Farm's Red Barn is 3, so Red Barn's Goat is 4 + 3 = 7. Next I need Red Barn's Hen, which depends on",
    finish: 'length',
  },
];

/** It has no op, so it would be out of place in the charts of the others. */
export const WORD_PROBLEMS = [
  {
    model: 'hasty (example)',
    id: 'word-problem',
    problem:
      'A stall sells 12 bags of apples at $4 a bag and 5 jars of honey at $7 a jar. Its pitch costs $20. What is its profit?',
    solution:
      'The apples bring in 12 * 4 = 48 dollars.\nThe honey brings in 5 * 7 = 35 dollars.\nThe takings are 48 + 35 = 83 dollars.\nThe profit is 83 - 20 = 63 dollars.\n#### 63',
    answer: 63,
    response:
      'The stall sells 12 + 5 = 17 items.\nThe apples earn 12 × $4 = $48.\nAfter the pitch, that leaves $48 - $20 = $28.\nThe answer is $28.',
  },
];
