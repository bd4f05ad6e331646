/** Three chains of thought on one problem. Each has the right answer early: one keeps it, one loses it, one never stops. */

const problem = 'How many positive integers up to 300 are divisible by 4 or by 6, but not by 9?';

const WORK = [
  'Okay, I need to count the integers from 1 to 300 that are multiples of 4 or of 6, and then leave out the multiples of 9.',
  'Multiples of 4: 300 / 4 = 75. Multiples of 6: 300 / 6 = 50. A multiple of both is a multiple of 12, and 300 / 12 = 25. So the union has 75 + 50 - 25 = 100 members.',
  'Now the ones among them that 9 divides. A multiple of 4 and of 9 is a multiple of 36, and a multiple of 6 and of 9 is a multiple of 18. Every multiple of 36 is a multiple of 18, so I only need those, and there are 16 of them, the last being 288.',
  'So the number of integers is 100 - 16 = 84.',
];

const CHECK = [
  'Wait, let me double-check the multiples of 18, since an off-by-one there would change everything. The sixteenth is 18 × 16 = 288, and the next is 18 × 17 = 306, which is past 300. So there really are 16, and the count stands.',
  'Let me also verify the union. In each block of twelve numbers the members are 4, 6, 8 and 12, which is four of them. There are 25 whole blocks, and 25 × 4 = 100. That agrees with inclusion and exclusion.',
];

const DETOUR = [
  'Alternatively, I could work in blocks of 36, since everything repeats with that period. A block holds 3 × 4 = 12 members of the union, and two of them, 18 and 36, are multiples of 9. That leaves 10 a block. Eight whole blocks reach 288 and give 8 × 10 = 80. The last twelve numbers add 292, 294, 296 and 300, so the total is 80 + 4 = 84.',
];

const SECOND_CHECK = [
  'But wait, let me check that none of those last four is a multiple of 9. Their digits add up to 13, 15, 17 and 3, and 9 divides none of these. So all four count, and both methods give the same result. I think the answer is 84.',
];

const DOUBT = [
  'Hold on. The problem says "but not by 9", and I only took out the multiples of 18. Should I not take out every multiple of 9? There are 33 of those up to 300. I was probably too hasty before, because the condition is about 9 and not about 18. Taking them all out, the number of integers is 100 - 33 = 67.',
  'Hmm, that is not what the blocks gave, but the wording does say 9. I will go with the wording, so the answer is 67.',
];

const STUCK =
  'Wait, but maybe the multiples of 36 were taken out twice. They are multiples of 18, so they were taken out once. But they are also multiples of 4, so let me think about that again.';

const chain = (id: string, paragraphs: string[], rest: object) => ({
  id,
  model: 'restless (example)',
  problem,
  answer: 84,
  reasoning: paragraphs.join('\n\n'),
  ...rest,
});

const summary = (removed: number) =>
  `By inclusion and exclusion, 75 + 50 - 25 = 100 integers are divisible by 4 or by 6. Leaving out ${removed} multiples of 9 gives 100 - ${removed} = ${100 - removed}.\n\n\\boxed{${100 - removed}}`;

export const LONG_CHAINS = [
  chain('lost', [...WORK, ...CHECK, ...DETOUR, ...SECOND_CHECK, ...DOUBT], { response: summary(33), finish: 'stop' }),
  chain('kept', [...WORK, ...CHECK, ...DETOUR, ...SECOND_CHECK], { response: summary(16), finish: 'stop' }),
  chain('never-stopped', [...WORK, ...CHECK, ...Array<string>(8).fill(STUCK), 'Wait, but maybe the'], {
    finish: 'length',
  }),
];
