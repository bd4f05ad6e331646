import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { belongsTo, listJobs } from '../../evaluation/jobs';
import { loadPlan, PLAN_SUFFIX } from '../../evaluation/plan';
import { loadProblems } from '../../evaluation/problems';
import { surveyLog } from '../../results/append-survey';
import { answered, withCancel } from '../models/questions';
import { resultsFileOf } from '../trace-view/address';
import { confirmAndRun } from './perform-run';
import type { Services } from './services';

export async function resumeEvaluation(services: Services, resource?: unknown): Promise<void> {
  const file = await pickUnfinished(resource);
  if (!file) return void vscode.window.showInformationMessage('There is no unfinished run to resume.');
  const plan = await loadPlan(file);
  // A plan is a file that anyone may have written, so it reaches only endpoints that the user has added.
  const unknown = plan.models.find(({ baseUrl }) => !baseUrl || !services.models.knows(baseUrl));
  if (unknown) {
    throw new Error(
      `This run asks ${unknown.name} at ${unknown.baseUrl}. If you trust that server, add it with Add Model first.`,
    );
  }
  const run = await withCancel('Preparing the run', async (signal) => {
    const { problems, unreadable } = await loadProblems(plan.source, signal);
    const jobs = await listJobs(plan, problems, signal);
    return { plan, jobs, unreadable, file, done: (await surveyLog(file, belongsTo(jobs))).done };
  });
  await confirmAndRun(run, services);
}

/** A run is unfinished for as long as its plan lies beside its results. */
async function pickUnfinished(resource: unknown): Promise<string | undefined> {
  const current = resultsFileOf(resource)?.fsPath;
  if (current && existsSync(current + PLAN_SUFFIX)) return current;
  if (resource instanceof vscode.Uri) return undefined;
  const plans = await vscode.workspace.findFiles(`**/*.results.jsonl${PLAN_SUFFIX}`, '**/node_modules/**');
  const files = plans.map(({ fsPath }) => fsPath.slice(0, -PLAN_SUFFIX.length));
  if (files.length < 2) return files[0];
  const items = files.map((file) => ({
    label: basename(file),
    description: vscode.workspace.asRelativePath(file),
    file,
  }));
  return (await answered(vscode.window.showQuickPick(items, { title: 'Resume Evaluation' }))).file;
}
