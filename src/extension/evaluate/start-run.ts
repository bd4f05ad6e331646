import { basename, dirname, extname } from 'node:path';
import * as vscode from 'vscode';
import { labelOf } from '../../evaluation/model';
import { PRESETS, type Examples, type Preset } from '../../evaluation/presets';
import type { ProblemSource } from '../../evaluation/problems';
import { RESULTS_EXTENSIONS } from '../../results/run-files';
import { stemOf } from '../library/paths';
import { askForLabel } from '../models/labels';
import type { ModelStore, SavedModel } from '../models/model-store';
import { pickModels } from '../models/pick-models';
import { answered, choose, confirm } from '../models/questions';
import { resultsFileOf } from '../trace-view/address';
import { withModulus } from './current-problem';
import { sweepOf } from './generate-problems';
import { candidatePaths, outputFolder, workspaceFolder } from './output-folder';
import { confirmAndRun } from './perform-run';
import { prepareRunAtFirst, type PreparedRun } from './prepare-run';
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
  let models = await pickModels(services.models, title);
  const folder = 'file' in source ? dirname(source.file) : await outputFolder();
  const known =
    ('file' in source && (await services.library.choices.describe(vscode.Uri.file(source.file)))?.options) || {};

  function prepare(modulus = known.modulus): Promise<PreparedRun> {
    const stem = `${name}.${models.length === 1 ? basename(labelOf(models[0]!)) : `${models.length}-models`}`;
    const problems = 'file' in source ? { ...source, modulus, fields: known.fields } : source;
    return prepareRunAtFirst(
      planFromSettings(problems, models, examples),
      candidatePaths(folder, stem, '.results.jsonl'),
    );
  }

  for (;;) {
    const run = await withModulus(prepare);
    const renamed = await askAboutMoves(run, models, services.models);
    if (!renamed) return confirmAndRun(run, services);
    models = renamed;
  }
}

/** Undefined where the run may go on in its file. Otherwise the models, one of which the user has named anew. */
async function askAboutMoves(
  run: PreparedRun,
  models: SavedModel[],
  store: ModelStore,
): Promise<SavedModel[] | undefined> {
  for (const { model, from } of run.moves) {
    const label = labelOf(model);
    const choice = await confirm(
      `Is ${label} at ${model.baseUrl} the same model as before?`,
      `${basename(run.file)} holds replies of ${label} from ${from}. The same model goes on in that file, as one series.`,
      'Keep Apart',
      'Same Model',
    );
    if (choice === 'Same Model') continue;
    const index = models.findIndex((saved) => labelOf(saved) === label);
    const renamed = await askForLabel(store, models[index]!, label);
    await store.use(renamed);
    return models.with(index, renamed);
  }
  return undefined;
}

async function pickProblems(): Promise<Choice> {
  const open = resultsFileOf();
  const openItems = open && RESULTS_EXTENSIONS.includes(extname(open.path).slice(1).toLowerCase()) ? [open] : [];
  const items: (vscode.QuickPickItem & { toChoice: () => Choice | Promise<Choice> })[] = [
    ...Object.entries<Preset>(PRESETS).map(([name, { label, description, ops, perOp, examples }]) => ({
      label,
      description,
      toChoice: () => ({ name, source: sweepOf(ops, perOp), examples }),
    })),
    ...openItems.map((file) => ({
      label: `$(file) ${basename(file.fsPath)}`,
      description: 'the problems in the open file',
      toChoice: () => fromFile(file),
    })),
    { label: '$(folder-opened) A problems file…', toChoice: browse },
  ];
  return (await choose(items, title, 'Which problems?')).toChoice();
}

async function browse(): Promise<Choice> {
  const filters = { Problems: RESULTS_EXTENSIONS };
  const [file] = await answered(vscode.window.showOpenDialog({ title, filters, defaultUri: workspaceFolder() }));
  return fromFile(file!);
}

function fromFile({ fsPath }: vscode.Uri): Choice {
  return { name: stemOf(fsPath), source: { file: fsPath } };
}
