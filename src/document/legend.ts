import type { Cause } from '../trace/analysis';

/** Every kind of mark, with a symbol for where colour cannot be relied on. */
export const MARKS = {
  necessary: { symbol: '●', label: 'necessary', meaning: 'The first step to give a needed quantity this value.' },
  repeat: { symbol: '↻', label: 'repeat', meaning: 'A needed quantity gets a value that it already had.' },
  redundant: { symbol: '○', label: 'redundant', meaning: 'A step on a quantity that is not needed.' },
  wrong: { symbol: '✗', label: 'wrong', meaning: 'The fault is in this step.' },
  inherited: { symbol: '↳', label: 'inherited', meaning: 'Wrong only because an input was.' },
  suspect: {
    symbol: '?',
    label: 'fault not placed',
    meaning: 'The value is wrong, but the fault may lie in an input whose value CoT Lens did not read.',
  },
  departure: {
    symbol: '↗',
    label: 'departure',
    meaning: 'The first calculation to leave the worked solution. It is where to start reading, and not a verdict.',
  },
  missing: { symbol: '▲', label: 'missing', meaning: 'A needed quantity that the trace never mentions.' },
  mentioned: {
    symbol: '△',
    label: 'no value read',
    meaning:
      'The trace names or uses this needed quantity, but CoT Lens read no value for it and may have overlooked one.',
  },
  answer: { symbol: '◆', label: 'answer', meaning: 'The text that the answer was read from.' },
  rightAnswer: { symbol: '✓', label: 'right answer', meaning: 'The model has the right answer here.' },
  wrongAnswer: {
    symbol: '✕',
    label: 'wrong answer',
    meaning: 'The model has an answer here, and it is not the right one.',
  },
  proposal: {
    symbol: '◇',
    label: 'candidate',
    meaning: 'The model has an answer here, with nothing to grade it against.',
  },
  check: { symbol: '░', label: 'check', meaning: 'The model goes over a result again.' },
  detour: { symbol: '▒', label: 'detour', meaning: 'The model tries another approach.' },
  loop: { symbol: '▓', label: 'loop', meaning: 'The model repeats itself almost word for word.' },
  unneeded: { symbol: '○', label: 'not needed', meaning: 'The question does not depend on this sentence.' },
  fault: { symbol: '⚠', label: 'unreadable', meaning: 'This sentence kept the problem from being read as a graph.' },
} as const;

export type MarkKind = keyof typeof MARKS;

/** The marks that a document's legend shows. The other two explain themselves. */
export const LEGEND: readonly MarkKind[] = [
  'necessary',
  'repeat',
  'redundant',
  'wrong',
  'inherited',
  'suspect',
  'departure',
  'missing',
  'mentioned',
  'answer',
  'rightAnswer',
  'wrongAnswer',
  'proposal',
  'check',
  'detour',
  'loop',
];

export const CAUSE_PHRASES: Record<Cause, string> = {
  arithmetic: 'arithmetic slip',
  reduction: 'wrong reduction',
  misread: 'misread rule',
  total: 'incomplete total',
  unsupported: 'value from nowhere',
};
