// Runs test/editor in an extension host, then test/ui against the packaged extension.
// --host-only leaves out test/ui. So does any other argument, which picks files of test/editor by name.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findDrivableEditor, obtainEditor } from './editors/find';
import { runInHost } from './editors/host';
import { root, runScript } from './project';

const args = process.argv.slice(2);

async function main(): Promise<void> {
  const obtained = findDrivableEditor() ?? (await obtainEditor());
  const drivable = findDrivableEditor();
  const editor = obtained?.kind === 'desktop' ? obtained : drivable;

  if (editor) await runInHost(editor, hostTests());
  else skip('test/editor', 'VS Code, or code-server and Chromium');
  if (args.length > 0) return;
  if (drivable) runScript('test:ui');
  else skip('test/ui', 'code-server and Chromium (on PATH, or named by CODE_SERVER and CHROMIUM)');
}

function hostTests(): string[] {
  const folder = join(root, 'test', 'editor');
  const filters = args.filter((argument) => argument !== '--host-only');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.test.ts') && (filters.length === 0 || filters.some((f) => name.includes(f))))
    .map((name) => join(folder, name));
}

function skip(folder: string, needs: string): void {
  console.warn(`\nThe tests in ${folder} DID NOT RUN. They need ${needs}.`);
  if (process.env.CI === 'true') process.exitCode = 1;
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
