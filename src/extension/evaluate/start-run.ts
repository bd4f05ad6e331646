import { basename, dirname, parse } from 'node:path';
import * as vscode from 'vscode';
import { belongsTo, listJobs } from '../../evaluation/jobs';
import { PRESETS, type Examples, type Preset } from '../../evaluation/presets';
import { loadProblems, type ProblemSource } from '../../evaluation/problems';
import { OtherContent, surveyLog } from '../../results/append-survey';
import { pickModels } from '../models/pick-models';
import { answered, withCancel } from '../models/questions';
import { resultsFileOf } from '../trace-view/address';
import { withModulus } from './current-problem';
import { sweepOf } from './generate-problems';
import { candidatePaths, outputFolder, workspaceFolder } from './output-folder';
import { confirmAndRun } from './perform-run';
import type { Services } from './services';
import { planFromSettings } from './settings';

const title = 'Run Evaluation';

interface Choice {
  name: string;
  source: ProblemSource;
  examples?: Examples | undefined;
}

export async function runEvaluation(services: Services, resource?: unknown): Promise<void> {
  const { name, source, examples } = resource instanceof vscode.Uri ? fromFile(resource) : await pickProblems();
  const models = await pickModels(services.models, title);
  const folder = 'file' in source ? dirname(source.file) : await outputFolder();
  const stem = `${name}.${models.length === 1 ? basename(models[0]!.name) : `${models.length}-models`}`;

  const known = 'file' in source ? services.library.optionsOf(vscode.Uri.file(source.file)) : {};
  const run = await withModulus((modulus = known.modulus) =>
    withCancel('Preparing the run', async (signal) => {
      const plan = planFromSettings(
        'file' in source ? { ...source, modulus, fields: known.fields } : source,
        models,
        examples,
      );
      const { problems, unreadable } = await loadProblems(plan.source, signal);
      const jobs = await listJobs(plan, problems, signal);
      // The first name that is free, or that holds this very run, which then goes on.
      for (const paths = candidatePaths(folder, stem, '.results.jsonl'); ;) {
        const file = paths.next().value;
        try {
          return { plan, jobs, unreadable, file, done: (await surveyLog(file, belongsTo(jobs))).done };
        } catch (error) {
          if (!(error instanceof OtherContent)) throw error;
        }
      }
    }),
  );
  await confirmAndRun(run, services);
}

async function pickProblems(): Promise<Choice> {
  const open = resultsFileOf();
  const openItems = open && /\.(jsonl?|ndjson|eval)$/.test(open.path) ? [open] : [];
  const items: (vscode.QuickPickItem & { choose: () => Choice | Promise<Choice> })[] = [
    ...Object.entries<Preset>(PRESETS).map(([name, { label, description, ops, perOp, examples }]) => ({
      label,
      description,
      choose: () => ({ name, source: sweepOf(ops, perOp), examples }),
    })),
    ...openItems.map((file) => ({
      label: `$(file) ${basename(file.fsPath)}`,
      description: 'the problems in the open file',
      choose: () => fromFile(file),
    })),
    { label: '$(folder-opened) A problems file…', choose: browse },
  ];
  return (await answered(vscode.window.showQuickPick(items, { title, placeHolder: 'Which problems?' }))).choose();
}

async function browse(): Promise<Choice> {
  const filters = { Problems: ['jsonl', 'ndjson', 'json', 'eval'] };
  const [file] = await answered(vscode.window.showOpenDialog({ title, filters, defaultUri: workspaceFolder() }));
  return fromFile(file!);
}

function fromFile({ fsPath }: vscode.Uri): Choice {
  return { name: parse(fsPath).name.replace(/\.results$/, ''), source: { file: fsPath } };
}
