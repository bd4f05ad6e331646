// Runs before the dependencies are installed, so it uses Node's own modules only.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs npm in the project, and ends this process if it fails. */
export function npm(command) {
  // On Windows npm is a batch file, which only a shell can start.
  const { status } = spawnSync(`npm ${command}`, { cwd: root, stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

export function installDependencies() {
  // npm writes this file last, so an interrupted install is done again.
  if (!existsSync(`${root}/node_modules/.package-lock.json`)) npm('ci --include=dev --no-audit --no-fund');
}

/** Runs a TypeScript script in this process, so that a signal reaches whatever it starts. */
export function runTypeScript(path) {
  const require = createRequire(import.meta.url);
  require('tsx/cjs');
  require(path);
}
