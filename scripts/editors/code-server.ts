import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Profile } from './profile';

export interface CodeServer {
  /** `http://127.0.0.1:port` */
  origin: string;
  password: string;
  stop(): void;
}

/** Serves a profile on a free loopback port. It has a password, since whoever reaches it gets a terminal. */
export async function startCodeServer(program: string, profile: Profile, vsix?: string): Promise<CodeServer> {
  const [command, ...entry] = commandLine(program);
  const args = [...entry, ...profile.args, '--config', join(profile.folder, 'code-server.yaml')];
  const password = randomUUID();
  const env = {
    ...process.env,
    PASSWORD: password,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: profile.folder,
    // An enclosing editor's terminal sets these, and they would override our options.
    HASHED_PASSWORD: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
    CODE_SERVER_PARENT_PID: undefined,
    CODE_SERVER_HOST: undefined,
    PORT: undefined,
  };
  if (vsix) execFileSync(command, [...args, '--install-extension', vsix], { env, stdio: 'pipe' });

  const serve = ['--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  // A process group of its own lets one signal end the extension host too.
  const server = spawn(command, [...args, ...serve, profile.workspace], { env, detached: true });
  const stop = (): void => {
    process.off('exit', stop);
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.prependListener('exit', stop);

  const origin = await new Promise<string>((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output += chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject).on('exit', () => reject(new Error(`code-server ended:\n${output}`)));
  });
  return { origin, password, stop };
}

/** conda-forge's wrapper script splits arguments at spaces and runs whichever Node is on PATH, so go round it. */
function commandLine(program: string): [string, ...string[]] {
  const prefix = join(realpathSync(program), '..', '..');
  const entry = join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  return existsSync(entry) ? [join(prefix, 'bin', 'node'), entry] : [program];
}
