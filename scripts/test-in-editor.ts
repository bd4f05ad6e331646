// Runs test/editor in an extension host and test/ui against the packaged extension.
// With arguments, runs only the files of test/editor whose names contain one of them.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { startCodeServer } from './editors/code-server';
import { type Editor, findChromium, findCodeServer, obtainEditor } from './editors/find';
import { openPage } from './editors/page';
import { createProfile, type Profile } from './editors/profile';
import { root, runScript } from './project';

const outdir = join(root, 'out', 'editor-tests');
const suite = join(outdir, 'suite.js');
const filters = process.argv.slice(2).filter((argument) => argument !== '--host-only');
const hostOnly = process.argv.length > 2;

async function main(): Promise<void> {
  const [codeServer, chromium] = [findCodeServer(), findChromium()];
  const editor: Editor | undefined =
    codeServer && chromium ? { kind: 'code-server', path: codeServer } : await obtainEditor();
  const canDrive = Boolean(chromium && findCodeServer());

  if (editor && (editor.kind === 'desktop' || canDrive)) await runInHost(editor);
  else skip('test/editor', 'VS Code, or code-server and Chromium');
  if (hostOnly) return;
  if (canDrive) runScript('test:ui');
  else skip('test/ui', 'code-server and Chromium (on PATH, or named by CODE_SERVER and CHROMIUM)');
}

function skip(folder: string, needs: string): void {
  console.warn(`\nThe tests in ${folder} DID NOT RUN. They need ${needs}.`);
  if (process.env.CI === 'true') process.exitCode = 1;
}

async function runInHost({ kind, path }: Editor): Promise<void> {
  await bundleSuite();
  const profile = createProfile();
  const passed = join(profile.folder, 'passed');
  process.env.COT_LENS_PASSED_FILE = passed;
  if (kind === 'code-server') await runInCodeServer(path, profile);
  else {
    const launchArgs = [profile.workspace, ...profile.args];
    await runTests({
      vscodeExecutablePath: path,
      extensionDevelopmentPath: root,
      extensionTestsPath: suite,
      launchArgs,
    });
  }
  // The editor reports success when its extension host dies, so only the suite's own word counts.
  if (!existsSync(passed)) throw new Error('The tests in test/editor failed or did not finish.');
}

async function bundleSuite(): Promise<void> {
  const tests = readdirSync(join(root, 'test', 'editor'))
    .filter((name) => name.endsWith('.test.ts') && (filters.length === 0 || filters.some((f) => name.includes(f))))
    .map((name) => join(root, 'test', 'editor', name));
  if (tests.length === 0) throw new Error('No file in test/editor matches.');
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: [join(root, 'test', 'support', 'suite.ts'), ...tests],
    entryNames: '[name]',
    outdir,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode', 'mocha'],
  });
}

async function runInCodeServer(program: string, profile: Profile): Promise<void> {
  const server = await startCodeServer(program, profile);
  const { page, close } = await openPage(server);
  try {
    const remote = (path: string): string =>
      `vscode-remote://${new URL(server.origin).host}${pathToFileURL(path).pathname}`;
    const payload = [
      ['extensionDevelopmentPath', remote(root)],
      ['extensionTestsPath', remote(suite)],
    ];
    // The workbench reports a test run through these two functions. The rest of its log is noise.
    await page.exposeFunction('codeAutomationLog', (_level: string, [tag, ...line]: unknown[]) => {
      if (tag === '[mocha]') console.log(...line);
    });
    await page.addInitScript('globalThis.codeAutomationExit = () => { globalThis.testsEnded = true; }');
    const query = `folder=${encodeURIComponent(profile.workspace)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
    await page.goto(`${server.origin}/?${query}`);
    await page.waitForFunction('globalThis.testsEnded', null, { polling: 200, timeout: 900_000 });
  } finally {
    await close();
    server.stop();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
