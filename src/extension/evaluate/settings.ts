import * as vscode from 'vscode';
import { checkPlan, type Model, type Plan } from '../../evaluation/plan';
import type { Examples } from '../../evaluation/presets';
import type { ProblemSource } from '../../evaluation/problems';
import type { GeneratorSettings } from '../../problem/generator/settings';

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

/** What the user's settings make of these problems and models. A preset's examples replace the user's own. */
export function planFromSettings(source: ProblemSource, models: Model[], examples?: Examples): Plan {
  const { shots, shotOps } = examples ?? { shots: setting('prompt.shots'), shotOps: [setting('prompt.shotOp')] };
  const { seed } = generatorSettings();
  return checkPlan({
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
  });
}

function setting<T>(name: string): T | undefined {
  return vscode.workspace.getConfiguration('cotLens').get<T | null>(name) ?? undefined;
}
