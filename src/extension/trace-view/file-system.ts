import * as vscode from 'vscode';
import { SCHEME } from './address';
import type { Pages } from './pages';

/** Serves pages as read-only files. The editor restores those after a reload, unlike a content provider's documents. */
export function registerFileSystem(pages: Pages): vscode.Disposable {
  const refuse = (uri: vscode.Uri): never => {
    throw vscode.FileSystemError.NoPermissions(uri);
  };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: (listener) =>
      pages.onDidChange((uri) => void listener([{ type: vscode.FileChangeType.Changed, uri }])),
    async stat(uri) {
      const { sheet, version } = await pages.get(uri);
      return { type: vscode.FileType.File, ctime: 0, mtime: version, size: sheet.bytes.length };
    },
    readFile: async (uri) => (await pages.get(uri)).sheet.bytes,
    readDirectory: () => [],
    watch: () => vscode.Disposable.from(),
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  const isReadonly = new vscode.MarkdownString('A trace is a view of its results file, so it cannot be edited.');
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, { isCaseSensitive: true, isReadonly });
}
