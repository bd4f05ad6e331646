import { basename } from 'node:path';
import * as vscode from 'vscode';
import { movedModels, OtherContent, surveyRun, withEarlierIds, type Move } from '../../evaluation/earlier-results';
import { listJobs, type Job } from '../../evaluation/jobs';
import type { Plan } from '../../evaluation/plan';
import { loadProblems, type ProblemSet, type ProblemSource } from '../../evaluation/problems';
import type { Survey } from '../../evaluation/log/append-survey';
import { confirm, withCancel } from '../models/questions';

export interface PreparedRun {
  plan: Plan;
  jobs: Job[];
  unreadable: string[];
  file: string;
  /** What the file holds already. */
  survey: Survey;
  moves: Move[];
}

/** Throws `OtherContent` where the file holds another run. */
export function prepareRun(plan: Plan, file: string): Promise<PreparedRun> {
  return withProblems(plan.source, (problems, signal) => prepare(plan, problems, file, signal));
}

/** Takes the first of the paths that is free, or that holds this very run, which then goes on. */
export function prepareRunAtFirst(plan: Plan, paths: Iterator<string, never>): Promise<PreparedRun> {
  return withProblems(plan.source, async (problems, signal) => {
    for (;;) {
      try {
        const run = await prepare(plan, problems, paths.next().value, signal);
        const { done, failures, othersFailures } = run.survey;
        if (othersFailures === 0 || done.size + failures.length > 0) return run;
      } catch (error) {
        if (!(error instanceof OtherContent)) throw error;
      }
    }
  });
}

async function prepare(plan: Plan, set: ProblemSet, file: string, signal: AbortSignal): Promise<PreparedRun> {
  const jobs = await listJobs(plan, await withEarlierIds(set.problems, file), signal);
  const survey = await surveyRun(file, jobs);
  return { plan, jobs, unreadable: set.unreadable, file, survey, moves: movedModels(jobs, survey) };
}

async function withProblems<T>(
  source: ProblemSource,
  work: (problems: ProblemSet, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if ('file' in source) await saveEdits(source.file);
  return withCancel('Preparing the run', async (signal) => work(await loadProblems(source, signal), signal));
}

/** A run must find the same problems again when it resumes, so it reads them from disk. */
async function saveEdits(file: string): Promise<void> {
  const { fsPath } = vscode.Uri.file(file);
  const edited = vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === fsPath);
  if (!edited) return;
  await confirm(`Save ${basename(file)} first?`, 'It has unsaved edits, and a run sends what is on disk.', 'Save');
  if (!(await edited.save())) throw new Error(`${basename(file)} could not be saved, so nothing was sent.`);
}
