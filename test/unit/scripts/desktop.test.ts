import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { checkSandbox, runDesktop, withMacName } from '../../../scripts/editors/desktop';
import { findDesktopCommand } from '../../../scripts/editors/find';

describe('starting a desktop editor', () => {
  const environment = process.env;
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'cotlens desktop '))));
  afterEach(() => {
    process.env = environment;
    rmSync(folder, { recursive: true });
  });

  function write(name: string, text = ''): string {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }

  it('finds the program on macOS under its old name and its new one', () => {
    const old = write('old/Contents/MacOS/Electron');
    const current = write('new/Contents/MacOS/Code');
    assert.equal(withMacName(old), old);
    assert.equal(withMacName(join(dirname(current), 'Electron')), current);
  });

  it("passes paths with spaces whole, and nothing that leads to the user's own editor", () => {
    process.env = { ...environment, VSCODE_IPC_HOOK_CLI: 'the open window' };
    const report = 'JSON.stringify([process.argv[2], process.env.VSCODE_IPC_HOOK_CLI])';
    const script = write('an editor.cjs', `require('fs').writeFileSync(process.argv[2], ${report})`);
    const output = join(folder, 'its arguments.json');
    runDesktop(process.execPath, [script, output]);
    assert.deepEqual(JSON.parse(readFileSync(output, 'utf8')), [output, null]);
    assert.throws(() => runDesktop(process.execPath, ['-e', 'process.exit(1)']), /failed/);
  });

  it('does not use the `code` of WSL, which would install into the real profile', () => {
    write('code');
    write('code.cmd');
    process.env = { PATH: folder, DISPLAY: ':0', WSL_DISTRO_NAME: 'Ubuntu' };
    assert.equal(findDesktopCommand(), undefined);
  });

  it('says what to do where the system denies a downloaded editor its sandbox', () => {
    const program = write('code');
    write('chrome-sandbox');
    assert.throws(() => checkSandbox(program, write('restricted', '1\n')), /sudo chmod 4755 ".*chrome-sandbox"/);
    assert.doesNotThrow(() => checkSandbox(program, write('restricted', '0\n')));
    assert.doesNotThrow(() => checkSandbox(program, join(folder, 'no such setting')));
  });
});
