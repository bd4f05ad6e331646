import { basename } from 'node:path';
import * as vscode from 'vscode';
import { describeCost, promptOf } from '../../evaluation/jobs';
import { labelOf } from '../../evaluation/model';
import { removePlan } from '../../evaluation/plan';
import { describeOutcome, runJobs, type Progress, type RunOutcome } from '../../evaluation/run';
import { log, reportError, withoutLinks } from '../log';
import { confirm, withCancel } from '../models/questions';
import { prepareRun, type PreparedRun } from './prepare-run';
import type { Services } from './services';
import { concurrency, patience } from './settings';
import { showStop } from './show-stop';

/** Says what the run will cost and where it goes, then runs it with the results browser open. */
export async function confirmAndRun(run: PreparedRun, services: Services): Promise<void> {
  const pending = run.jobs.filter(({ key }) => !run.survey.done.has(key));
  const [first] = pending;
  if (!first) {
    await removePlan(run.file);
    await vscode.commands.executeCommand('cotLens.openResults', vscode.Uri.file(run.file));
    return void vscode.window.showInformationMessage(
      withoutLinks(`${basename(run.file)} holds this whole run already.`),
    );
  }
  const offer = `Send ${describeCost(pending, run.plan)}`;
  if ((await confirm(`${offer}?`, describeRun(run), 'Run', 'Preview Prompt')) === 'Preview Prompt') {
    // An editor shows the buttons of its title only while it has the focus.
    await services.preview.show(promptOf(first), first.problem, { takeFocus: true });
    await services.preview.offerRun(offer);
  }
  announce(await perform(run, services), run, services);
}

function describeRun({ plan, jobs, file, survey: { done }, unreadable, moves }: PreparedRun): string {
  return [
    ...plan.models.map(({ name, baseUrl }) => `Model: ${name} at ${baseUrl}`),
    ...moves.map(({ model, from }) => `The earlier replies of ${labelOf(model)} came from ${from}`),
    ...('file' in plan.source ? [`Problems: ${vscode.workspace.asRelativePath(plan.source.file)}`] : []),
    ...(unreadable.length > 0 ? [`Unreadable lines left out: ${unreadable.length}, such as ${unreadable[0]}`] : []),
    `Prompt: ${[...new Set(jobs.map(({ series }) => series.setting))].join('; ')}`,
    `Results: ${vscode.workspace.asRelativePath(file)}${done.size > 0 ? `, which has ${done.size} already` : ''}`,
  ].join('\n');
}

async function perform({ plan, jobs, file }: PreparedRun, { models, shutdown }: Services): Promise<RunOutcome> {
  const endpoints = await Promise.all(plan.models.map(({ baseUrl }) => models.endpoint(baseUrl!)));
  for (const { baseUrl } of endpoints) models.interrupted.delete(baseUrl);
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
      patience: patience(),
      signal: AbortSignal.any([cancelled, shutdown]),
      onProgress,
      onNotice(notice) {
        log.warn(notice);
        progress.report({ message: withoutLinks(notice) });
      },
    });
  });
}

function announce(outcome: RunOutcome, { plan, file }: PreparedRun, services: Services): void {
  const message = describeOutcome(outcome, basename(file));
  // A run that saved nothing leaves no plan on disk, so it goes on from the one in hand.
  const resume = { action: 'Resume', goOn: async () => confirmAndRun(await prepareRun(plan, file), services) };
  if (outcome.stopped) return showStop(services.models, message, resume, outcome.wantsKey);
  const show = outcome.failed > 0 ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  void show(withoutLinks(message), ...(outcome.done < outcome.total ? [resume.action] : [])).then((choice) =>
    choice ? resume.goOn().catch(reportError) : undefined,
  );
}
