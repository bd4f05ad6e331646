import { execSync } from 'node:child_process';
import { join } from 'node:path';

export const root = join(__dirname, '..');

/** Where `npm run package` writes the extension. */
export const vsix = join(root, 'cot-lens.vsix');

export function runScript(name: string, { quiet = false } = {}): void {
  execSync(`npm run ${name}`, { cwd: root, stdio: quiet ? 'pipe' : 'inherit' });
}
