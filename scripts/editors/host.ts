import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../project';
import { startCodeServer } from './code-server';
import { runDesktop } from './desktop';
import type { Editor } from './find';
import { openPage } from './page';
import { createProfile, type Profile } from './profile';

const outdir = join(root, 'out', 'editor-tests');
const suite = join(outdir, 'suite.js');

/** Runs mocha files inside the editor's extension host, on the extension as it was last built. Rejects if any fails. */
export async function runInHost({ kind, path }: Editor, tests: string[]): Promise<void> {
  await bundleSuite(tests);
  const profile = createProfile();
  const passed = join(profile.folder, 'passed');
  process.env.COT_LENS_PASSED_FILE = passed;
  if (kind === 'code-server') await runInCodeServer(path, profile);
  else runInDesktop(path, profile);
  // The editor reports success when its extension host dies, so only the suite's own word counts.
  if (!existsSync(passed)) throw new Error('The tests in the extension host failed or did not finish.');
}

async function bundleSuite(tests: string[]): Promise<void> {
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

function runInDesktop(program: string, { workspace, args }: Profile): void {
  const unattended = ['--no-sandbox', '--disable-gpu-sandbox', '--disable-updates', '--skip-welcome'];
  const tests = [`--extensionDevelopmentPath=${root}`, `--extensionTestsPath=${suite}`];
  runDesktop(program, [workspace, ...args, ...unattended, ...tests]);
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
