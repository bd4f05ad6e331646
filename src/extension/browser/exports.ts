import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Chosen } from '../../export/listed-rows';
import type { ExportTasks } from '../../export/tasks';
import { checkDestination, whileUnchanged } from '../../export/unchanged';
import type { ListedRows } from '../../report/dataset';
import type { HostApi } from '../../report/messages';
import { replaceFile } from '../../results/replace-file';
import { WorkerPool } from '../../results/workers/pool';
import { isInside, stemOf } from '../library/paths';
import { withoutLinks } from '../log';
import type { OpenFiles } from './open-files';

type Exports = Pick<HostApi, 'saveImage' | 'saveFigures' | 'saveRecords' | 'saveStepLabels' | 'saveReport'>;

/** Writes one export, and may give a note on it. */
type Write = (path: string, workers: WorkerPool<ExportTasks>) => Promise<string | void>;

interface ListedFile {
  at: number;
  listed: ListedRows;
}

export function createExports(files: OpenFiles, bundleFolder: vscode.Uri): Exports {
  /** Asks where to save, proposing a name beside the results, and reports when `write` is done. False on Cancel. */
  async function save(file: number, suffix: string, write: Write): Promise<boolean> {
    const { folder } = files;
    const source = folder ?? files.uriOf(file);
    const stem = folder ? basename(folder.fsPath) : stemOf(source.fsPath);
    const extension = suffix.slice(suffix.lastIndexOf('.') + 1);
    const target = await vscode.window.showSaveDialog({
      title: `Export as ${extension.toUpperCase()}`,
      defaultUri: vscode.Uri.joinPath(source, '..', `${stem}.${suffix}`),
      filters: { [extension.toUpperCase()]: [extension] },
    });
    if (!target) return false;
    if (target.scheme !== 'file') throw new Error('Save the export on the machine that holds the results.');
    await checkDestination(target.fsPath, files.paths);
    if (folder && extension === 'jsonl' && isInside(target.fsPath, folder.fsPath))
      throw new Error(`Save it outside ${stem}, where it would join the run and count its traces twice.`);
    const workers = new WorkerPool<ExportTasks>({ background: true });
    const note = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Exporting' },
      () => write(target.fsPath, workers).finally(() => workers.close()),
    );
    void announce(target, note ?? '');
    return true;
  }

  function choose(parts: ListedFile[]): Promise<Chosen[]> {
    return Promise.all(
      parts.map(async ({ at, listed }) => ({
        file: await files.at(at),
        listed,
        nameInRun: files.folder && files.names[at]?.name,
      })),
    );
  }

  return {
    async saveImage(name, bytes) {
      await save(0, name, (path) => writeFile(path, bytes));
    },
    async saveFigures(name, lines) {
      const { toCsv } = await import('../../export/csv');
      await save(0, `${name}.csv`, (path) => writeFile(path, toCsv(lines)));
    },
    async saveRecords(rowsByFile) {
      const { exportRecords } = await import('../../export/records');
      const listed = listedFiles(rowsByFile);
      // Files that are compared stay apart, since only their names may tell their series apart.
      for (const together of files.folder ? [listed] : listed.map((one) => [one])) {
        const isSaved = await save(together[0]?.at ?? 0, 'filtered.jsonl', async (path, workers) =>
          exportRecords(await choose(together), path, workers),
        );
        if (!isSaved) return;
      }
    },
    async saveStepLabels(rowsByFile) {
      const { exportStepwise } = await import('../../export/stepwise');
      await save(0, 'stepwise.jsonl', async (path, workers) => {
        const tally = await exportStepwise(await choose(listedFiles(rowsByFile)), path, workers);
        return tally.describe();
      });
    },
    async saveReport(view, grouping, opening) {
      const { htmlReport } = await import('../../export/html-report');
      await save(0, 'report.html', async (path, workers) => {
        // More files may join a run meanwhile.
        const names = [...files.names];
        const opened = await Promise.all(names.map((_, file) => files.at(file)));
        async function* page(): AsyncGenerator<Buffer> {
          await Promise.all(opened.map((results) => results.whenEstimated()));
          const values =
            grouping.by === 'field' ? await files.map((results) => results.fieldValues(grouping.field)) : [];
          const report = { files: opened, names, byFile: true, grouping, values, view, opening, workers };
          for await (const piece of htmlReport({ ...report, bundleFolder: bundleFolder.fsPath }))
            yield Buffer.from(piece);
        }
        await replaceFile(path, whileUnchanged(opened, page()));
      });
    },
  };
}

function listedFiles(rowsByFile: ListedRows[]): ListedFile[] {
  return rowsByFile.map((listed, at) => ({ at, listed })).filter(({ listed }) => listed.indexes.length > 0);
}

async function announce(saved: vscode.Uri, note: string): Promise<void> {
  const inBrowser = saved.path.endsWith('.html') && !vscode.env.remoteName;
  const message = `Saved ${basename(saved.fsPath)}. ${note}`.trimEnd();
  if (!(await vscode.window.showInformationMessage(withoutLinks(message), 'Open'))) return;
  await (inBrowser ? vscode.env.openExternal(saved) : vscode.commands.executeCommand('vscode.open', saved));
}
