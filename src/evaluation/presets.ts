import { STUDY_SWEEP } from '../problem/generator/settings';

export interface Preset {
  label: string;
  description: string;
  ops: number[];
  perOp: number;
  /** Absent where the user's own choice applies. */
  examples?: Examples;
}

export interface Examples {
  shots: number;
  /** Each makes a series. */
  shotOps: number[];
}

const { ops, perOp } = STUDY_SWEEP;

/** A first look, and the study's three experiments. With one seed, all draw on the same problems. */
export const PRESETS = {
  quick: { label: 'Quick', description: '20 problems, op 2 to 10', ops: [2, 4, 6, 8, 10], perOp: 4 },
  'chain-of-thought': {
    label: 'Chain of thought',
    description: '1,000 problems, op 2 to 20, with 5 shots at op 4',
    ops,
    perOp,
    examples: { shots: 5, shotOps: [4] },
  },
  'shot-complexity': {
    label: 'Shot complexity',
    description: 'the same 1,000 problems, with 5 shots at op 2, 4, 8 and 16 in turn',
    ops,
    perOp,
    examples: { shots: 5, shotOps: [2, 4, 8, 16] },
  },
  'reasoning-model': {
    label: 'Reasoning model',
    description: '500 of those problems, op 4 to 20, with no shots',
    ops: [4, 8, 12, 16, 20],
    perOp,
    examples: { shots: 0, shotOps: [4] },
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;
