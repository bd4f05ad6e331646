import * as vscode from 'vscode';
import { DEFAULT_PATIENCE, type Patience } from '../../evaluation/client/patience';
import type { Model } from '../../evaluation/model';
import { checkPlan, type Plan } from '../../evaluation/plan';
import type { Examples } from '../../evaluation/presets';
import type { ProblemSource } from '../../evaluation/problems';
import type { GeneratorSettings } from '../../problem/generator/settings';

/** The section of each field of a plan that is not under `evaluation`. */
const SECTIONS: Record<string, string> = { shots: 'prompt', shotOp: 'prompt', template: 'prompt', seed: 'generator' };

export function generatorSettings(): GeneratorSettings {
  return {
    seed: setting<number>('generator.seed') ?? 1,
    modulus: setting<number>('generator.modulus') ?? 10,
    maxParameters: setting('generator.maxParameters'),
  };
}

export function concurrency(): number {
  return Math.max(1, Math.floor(setting<number>('evaluation.concurrency') ?? 0) || 1);
}

export function patience(): Patience {
  const seconds = Number(setting('evaluation.timeout'));
  return { ...DEFAULT_PATIENCE, ...(seconds > 0 && { stallMs: seconds * 1000 }) };
}

/** What the user's settings make of these problems and models. A preset's examples replace the user's own. */
export function planFromSettings(source: ProblemSource, models: Model[], examples?: Examples): Plan {
  const { shots, shotOps } = examples ?? { shots: setting('prompt.shots'), shotOps: [setting('prompt.shotOp')] };
  const { seed } = generatorSettings();
  const plan = {
    source,
    models,
    prompts: shotOps.map((shotOp) => ({ shots, shotOp, seed, template: setting('prompt.template') || undefined })),
    sampling: {
      temperature: setting('evaluation.temperature'),
      maxTokens: setting('evaluation.maxTokens'),
      reasoningEffort: setting('evaluation.reasoningEffort'),
      extraBody: setting('evaluation.extraBody'),
    },
    samples: setting('evaluation.samples'),
  };
  return checkPlan(plan, (field) => `The setting cotLens.${SECTIONS[field] ?? 'evaluation'}.${field}`);
}

function setting<T>(name: string): T | undefined {
  return vscode.workspace.getConfiguration('cotLens').get<T | null>(name) ?? undefined;
}
