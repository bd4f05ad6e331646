import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Job } from '../../evaluation/jobs';
import { appendSingle, type Answer } from '../../evaluation/single';
import { withoutLinks } from '../log';
import type { LiveTrace } from '../trace-view/trace-views';
import { workspaceFolder } from './output-folder';

const NAME = 'evaluated.results.jsonl';

/** Saves in the open folder, or in `storage` where there is none or it cannot be written, and says where. */
export async function saveAnswer(job: Job, answer: Answer, live: LiveTrace, storage: vscode.Uri): Promise<void> {
  const saveAt = async (path: string, message: string) => ({
    path,
    message,
    line: await appendSingle(path, job, answer),
  });
  const stored = join(storage.fsPath, NAME);
  const folder = workspaceFolder();
  const { path, message, line } = folder
    ? await saveAt(join(folder.fsPath, NAME), `Saved to ${NAME}.`).catch((error: Error) =>
        saveAt(stored, `Saved to ${stored}, since the open folder would not take it: ${error.message}`),
      )
    : await saveAt(stored, `Saved to ${stored}, since no folder is open.`);

  const file = vscode.Uri.file(path);
  void vscode.window
    .showInformationMessage(withoutLinks(message), 'Open Results')
    .then((choice) => choice && vscode.commands.executeCommand('cotLens.openResults', file));
  if (line !== undefined) await live.tieTo(file, line);
}
