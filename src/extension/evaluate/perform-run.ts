import { basename } from 'node:path';
import * as vscode from 'vscode';
import { describeCost, promptOf, type Job } from '../../evaluation/jobs';
import { removePlan, type Plan } from '../../evaluation/plan';
import { describeOutcome, runJobs, type Progress, type RunOutcome } from '../../evaluation/run';
import { log, withoutLinks } from '../log';
import { answered, withCancel } from '../models/questions';
import type { Services } from './services';
import { concurrency } from './settings';

export interface PreparedRun {
  plan: Plan;
  jobs: Job[];
  unreadable: string[];
  file: string;
  /** The keys of the jobs that the file holds already. */
  done: ReadonlySet<string>;
}

/** Says what the run will cost and where it goes, then runs it with the results browser open. */
export async function confirmAndRun(run: PreparedRun, services: Services): Promise<void> {
  const uri = vscode.Uri.file(run.file);
  const pending = run.jobs.filter(({ key }) => !run.done.has(key));
  if (pending.length === 0) {
    await removePlan(run.file);
    await vscode.commands.executeCommand('cotLens.openResults', uri);
    return void vscode.window.showInformationMessage(
      withoutLinks(`${basename(run.file)} holds this whole run already.`),
    );
  }
  const question = `Send ${describeCost(pending, run.plan)}?`;
  const choice = await answered(
    vscode.window.showInformationMessage(question, { modal: true, detail: describeRun(run) }, 'Run', 'Preview Prompt'),
  );
  if (choice === 'Preview Prompt') {
    await services.preview.show(promptOf(pending[0]!));
    // Not modal this time, so that the prompt can be scrolled.
    await answered(vscode.window.showInformationMessage(question, 'Run'));
  }
  void announce(await perform(run, services), uri);
}

/** Tells why no request can work, and offers the place to change a key. */
export async function showStop(message: string, ...actions: string[]): Promise<string | undefined> {
  const choice = await vscode.window.showErrorMessage(withoutLinks(message), 'Manage Models', ...actions);
  if (choice === 'Manage Models') await vscode.commands.executeCommand('cotLens.manageModels');
  return choice;
}

function describeRun({ plan, jobs, file, done, unreadable }: PreparedRun): string {
  return [
    ...plan.models.map(({ name, baseUrl }) => `Model: ${name} at ${baseUrl}`),
    ...('file' in plan.source ? [`Problems: ${vscode.workspace.asRelativePath(plan.source.file)}`] : []),
    ...(unreadable.length > 0 ? [`Unreadable lines left out: ${unreadable.length}, such as ${unreadable[0]}`] : []),
    `Prompt: ${[...new Set(jobs.map(({ series }) => series.setting))].join('; ')}`,
    `Results: ${vscode.workspace.asRelativePath(file)}${done.size > 0 ? `, which has ${done.size} already` : ''}`,
  ].join('\n');
}

async function perform({ plan, jobs, file }: PreparedRun, { models, shutdown }: Services): Promise<RunOutcome> {
  const endpoints = await Promise.all(plan.models.map(({ baseUrl }) => models.endpoint(baseUrl!)));
  return withCancel(basename(file), (cancelled, progress) => {
    let shown = 0;
    let isOpen = false;
    function onProgress({ total, done, failed }: Progress): void {
      const message = `${done} of ${total}${failed > 0 ? `, ${failed} failed` : ''}`;
      progress.report({ message, increment: ((done + failed - shown) / total) * 100 });
      shown = done + failed;
      if (isOpen || shown === 0) return;
      isOpen = true;
      void vscode.commands.executeCommand('cotLens.openResults', vscode.Uri.file(file));
    }
    return runJobs(plan, jobs, {
      file,
      endpointOf: (model) => endpoints.find(({ baseUrl }) => baseUrl === model.baseUrl)!,
      concurrency: concurrency(),
      signal: AbortSignal.any([cancelled, shutdown]),
      onProgress,
      onNotice(notice) {
        log.warn(notice);
        progress.report({ message: withoutLinks(notice) });
      },
    });
  });
}

async function announce(outcome: RunOutcome, file: vscode.Uri): Promise<void> {
  const message = describeOutcome(outcome, basename(file.fsPath));
  const actions = outcome.done < outcome.total && outcome.done + outcome.failed > 0 ? ['Resume'] : [];
  const show = outcome.failed > 0 ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  const choice = await (outcome.stopped ? showStop(message, ...actions) : show(withoutLinks(message), ...actions));
  if (choice === 'Resume') await vscode.commands.executeCommand('cotLens.resumeEvaluation', file);
}
