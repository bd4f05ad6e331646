import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { extension } from '../support/host';

describe('the extension', () => {
  it('registers every command that its manifest offers', async () => {
    await extension().activate();
    const { contributes } = extension().packageJSON as { contributes: { commands: { command: string }[] } };
    const registered = new Set(await vscode.commands.getCommands());
    const unregistered = contributes.commands.map(({ command }) => command).filter((id) => !registered.has(id));
    assert.deepEqual(unregistered, []);
  });
});
