import * as vscode from 'vscode';
import { registerCommand } from '../log';
import { PromptPreview } from './prompt-preview';
import type { Services } from './services';

/** Each command loads its code on first use, since the model client is slow to load. */
export function register(given: Omit<Services, 'preview' | 'shutdown'>): vscode.Disposable {
  const shutdown = new AbortController();
  const services = { ...given, preview: new PromptPreview(), shutdown: shutdown.signal };
  return vscode.Disposable.from(
    services.preview,
    new vscode.Disposable(() => shutdown.abort()),
    registerCommand('cotLens.evaluateProblem', async () =>
      (await import('./evaluate-problem')).evaluateProblem(services),
    ),
    registerCommand('cotLens.previewPrompt', async () => (await import('./evaluate-problem')).previewPrompt(services)),
    registerCommand('cotLens.generateProblems', async () =>
      (await import('./generate-problems')).generateProblemsFile(),
    ),
    registerCommand('cotLens.runEvaluation', async (file?: unknown) =>
      (await import('./start-run')).runEvaluation(services, file),
    ),
    registerCommand('cotLens.resumeEvaluation', async (file?: unknown) =>
      (await import('./resume-run')).resumeEvaluation(services, file),
    ),
  );
}
