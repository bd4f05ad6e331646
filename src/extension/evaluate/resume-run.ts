import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { labelOf, type Model } from '../../evaluation/model';
import { loadPlan, PLAN_SUFFIX } from '../../evaluation/plan';
import type { ModelStore } from '../models/model-store';
import { choose, confirm } from '../models/questions';
import { resultsFileOf } from '../trace-view/address';
import { confirmAndRun } from './perform-run';
import { prepareRun } from './prepare-run';
import type { Services } from './services';

export async function resumeEvaluation(services: Services, resource?: unknown): Promise<void> {
  const file = await pickUnfinished(resource);
  if (!file) return void vscode.window.showInformationMessage('There is no unfinished run to resume.');
  const plan = await loadPlan(file);
  const models: Model[] = [];
  for (const model of plan.models) models.push({ ...model, baseUrl: await serverFor(model, services.models) });
  await confirmAndRun(await prepareRun({ ...plan, models }, file), services);
}

/** A plan is a file that anyone may have written, so it reaches only servers that the user has added. */
async function serverFor(model: Model, store: ModelStore): Promise<string> {
  const { name, baseUrl } = model;
  if (baseUrl && store.knows(baseUrl)) return baseUrl;
  const asked = `This run asks ${labelOf(model)} at ${baseUrl}.`;
  const namesake = store.models.find((saved) => saved.name === name);
  if (!namesake) throw new Error(`${asked} If you trust that server, add it with Add Model first.`);
  await confirm(
    `Resume on ${namesake.baseUrl}?`,
    `${asked} That server is not among your models. Go on only if this one serves the same model, since the replies of both will be one series. Otherwise, add it with Add Model first.`,
    'Same Model',
  );
  return namesake.baseUrl;
}

/** A run is unfinished for as long as its plan lies beside its results, whatever they are called. */
async function pickUnfinished(resource: unknown): Promise<string | undefined> {
  const current = resultsFileOf(resource)?.fsPath;
  if (current && (await isUnfinished(resultsOf(current)))) return resultsOf(current);
  if (resource instanceof vscode.Uri) return undefined;
  const files: string[] = [];
  for (const { fsPath } of await vscode.workspace.findFiles(`**/*${PLAN_SUFFIX}`, '**/node_modules/**')) {
    if (await isUnfinished(resultsOf(fsPath))) files.push(resultsOf(fsPath));
  }
  if (files.length < 2) return files[0];
  const items = files.sort().map((file) => ({
    label: basename(file),
    description: vscode.workspace.asRelativePath(file),
    file,
  }));
  return (await choose(items, 'Resume Evaluation')).file;
}

function resultsOf(path: string): string {
  return path.endsWith(PLAN_SUFFIX) ? path.slice(0, -PLAN_SUFFIX.length) : path;
}

/** A batch's plan names no server. A plan that cannot be read counts if it has results, so that the user learns why. */
async function isUnfinished(file: string): Promise<boolean> {
  if (!existsSync(file + PLAN_SUFFIX)) return false;
  return loadPlan(file).then(
    ({ models }) => models.every(({ baseUrl }) => baseUrl),
    () => existsSync(file),
  );
}
