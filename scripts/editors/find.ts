import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { release } from 'node:os';
import { delimiter, join } from 'node:path';
import { root } from '../project';
import { downloadDesktop } from './desktop';

const CODE_SERVER_VERSION = '4.114.0';
const cachePath = join(root, '.vscode-test');
const condaPrefix = join(cachePath, 'code-server');

export type Editor = { kind: 'desktop' | 'code-server'; path: string };

export function findCodeServer(): string | undefined {
  return process.env.CODE_SERVER ?? findProgram('code-server', join(condaPrefix, 'bin', 'code-server'));
}

export function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM ??
    findProgram(
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    )
  );
}

/** code-server, where it is installed and there is a Chromium to drive it with. */
export function findDrivableEditor(): Editor | undefined {
  const path = findCodeServer();
  return path && findChromium() ? { kind: 'code-server', path } : undefined;
}

/** The `code` command of the user's own VS Code, where it would keep to a throwaway profile. */
export function findDesktopCommand(): string | undefined {
  // In a remote terminal and in WSL, `code` talks to the user's real editor and ignores `--user-data-dir`.
  const isRemote = process.env.VSCODE_IPC_HOOK_CLI || process.env.WSL_DISTRO_NAME || /microsoft/i.test(release());
  if (!hasDisplay() || isRemote) return undefined;
  const command = process.platform === 'win32' ? 'code.cmd' : 'code';
  return findProgram(command, '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code');
}

/** Fetches an editor into `.vscode-test`: VS Code where it can run and be downloaded, else conda-forge's code-server. */
export async function obtainEditor(): Promise<Editor | undefined> {
  if (hasDisplay()) {
    try {
      return { kind: 'desktop', path: await downloadDesktop(cachePath) };
    } catch (error) {
      console.warn(`VS Code could not be downloaded: ${String(error)}`);
    }
  }
  const micromamba = findProgram('micromamba');
  if (!micromamba) return undefined;
  try {
    const create = ['create', '-y', '-p', condaPrefix, '-c', 'conda-forge', `code-server=${CODE_SERVER_VERSION}`];
    execFileSync(micromamba, create, { stdio: 'inherit' });
    return { kind: 'code-server', path: join(condaPrefix, 'bin', 'code-server') };
  } catch (error) {
    console.warn(`code-server could not be installed: ${String(error)}`);
    return undefined;
  }
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
}

/** Each candidate is a name to look up on PATH, or a full path. */
function findProgram(...candidates: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return candidates
    .flatMap((candidate) => (/[\\/]/.test(candidate) ? [candidate] : folders.map((folder) => join(folder, candidate))))
    .find((path) => existsSync(path));
}
