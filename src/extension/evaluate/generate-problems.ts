import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { writeJsonLines } from '../../evaluation/write-lines';
import { generateProblems } from '../../problem/generator/generate';
import { checkSweep, parseOps, type Sweep } from '../../problem/generator/settings';
import { plural } from '../../report/format';
import { askFor, withCancel } from '../models/questions';
import { candidatePaths, outputFolder } from './output-folder';
import { generatorSettings } from './settings';

export async function generateProblemsFile(): Promise<void> {
  const title = 'Generate Problems';
  const { ops } = await askFor(
    { title, value: '2-20:2', prompt: 'How many operations? Give a list such as 2,4,6, or a range with a step.' },
    (text) => sweepOf(parseOps(text), 1),
  );
  const sweep = await askFor({ title, value: '100', prompt: 'How many problems at each op?' }, (text) =>
    sweepOf(ops, Number(text)),
  );

  const paths = candidatePaths(await outputFolder(), 'problems', '.jsonl');
  let path = paths.next().value;
  while (existsSync(path)) path = paths.next().value;
  try {
    await withCancel('Generating problems', (signal) => writeJsonLines(path, generateProblems(sweep), signal));
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }

  const file = vscode.Uri.file(path);
  await vscode.commands.executeCommand('cotLens.openTrace', file);
  const count = plural(ops.length * sweep.perOp, 'problem');
  void vscode.window
    .showInformationMessage(`Wrote ${count} to ${basename(path)}.`, 'Run Evaluation')
    .then((choice) => choice && vscode.commands.executeCommand('cotLens.runEvaluation', file));
}

/** Throws where the user's generator settings cannot make it. */
export function sweepOf(ops: number[], perOp: number): Sweep {
  const sweep = { ...generatorSettings(), ops, perOp };
  checkSweep(sweep);
  return sweep;
}
