import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { engines } from '../../package.json';

/** The oldest VS Code that the extension declares, which is the likeliest to lack something that it uses. */
const DESKTOP_VERSION = engines.vscode.replace(/^\D+/, '');

const NAMESPACES_RESTRICTED = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const SET_USER_ID = 0o4000;

/** The path of the program itself, not of its `code` command. */
export async function downloadDesktop(cachePath: string): Promise<string> {
  return withMacName(await downloadAndUnzipVSCode({ version: DESKTOP_VERSION, cachePath }));
}

/** @vscode/test-electron 2 knows only the name that the program had on macOS before VS Code 1.110. */
export function withMacName(program: string): string {
  const renamed = program.replace(/(?<=MacOS[\\/])Electron$/, 'Code');
  return existsSync(renamed) ? renamed : program;
}

/**
 * Runs VS Code, or its `code` command, to its end. The package's own `runTests` goes through a shell on Windows and
 * quotes no argument, so a space in a path breaks it.
 */
export function runDesktop(program: string, args: string[]): void {
  // Only a shell can start a batch file.
  const shell = program.endsWith('.cmd');
  const quote = (word: string): string => (shell ? `"${word}"` : word);
  const env = {
    ...process.env,
    DONT_PROMPT_WSL_INSTALL: '1',
    // An enclosing editor sets these. They would turn the program into Node, or hand its arguments to that editor.
    ELECTRON_RUN_AS_NODE: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  const { status, error } = spawnSync(quote(program), args.map(quote), { stdio: 'inherit', shell, env });
  if (status !== 0) throw new Error(`${program} failed. ${error?.message ?? ''}`.trim());
}

/** Ubuntu 24.04 denies a downloaded VS Code its usual sandbox, and the `code` command hides the reason. */
export function checkSandbox(program: string, restriction = NAMESPACES_RESTRICTED): void {
  const helper = join(dirname(program), 'chrome-sandbox');
  if (!existsSync(restriction) || readFileSync(restriction, 'utf8').trim() !== '1') return;
  const { uid, mode } = statSync(helper);
  if (uid === 0 && mode & SET_USER_ID) return;
  throw new Error(
    'This system lets a downloaded VS Code start only if its sandbox helper belongs to root. Install VS Code from ' +
      `its own package, or run this and try again:\n  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  );
}
