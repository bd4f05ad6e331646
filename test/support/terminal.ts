import { execFile, type ChildProcess } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRows, type AnyRow } from './rows';

export const CLI = join(__dirname, '../../dist/cli.js');

export interface Ended {
  status: unknown;
  stdout: string;
  stderr: string;
}

/** The built `cotlens` command in an empty temporary folder. */
export class Terminal {
  readonly folder = mkdtempSync(join(tmpdir(), 'cotlens-cli-'));

  /** `line` is split at its spaces. */
  cotlens(line: string, env = {}): Promise<Ended> & { process: ChildProcess } {
    const options = { cwd: this.folder, env: { ...process.env, ...env } };
    let child!: ChildProcess;
    const ended = new Promise<Ended>((resolve) => {
      child = execFile(process.execPath, [CLI, ...line.trim().split(' ')], options, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
    });
    return Object.assign(ended, { process: child });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  rows(name: string): AnyRow[] {
    return readRows(this.path(name));
  }

  close(): void {
    rmSync(this.folder, { recursive: true });
  }
}
