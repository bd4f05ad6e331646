import * as vscode from 'vscode';
import { reportError, withoutLinks } from '../log';
import { replaceKey } from '../models/keys';
import type { Interrupted, ModelStore } from '../models/model-store';

/** Tells why no request can work, and offers to mend that and to go on. `wantsKey` is a server that refused its key. */
export function showStop(models: ModelStore, message: string, work: Interrupted, wantsKey?: string): void {
  if (wantsKey) models.interrupted.set(wantsKey, work);
  const mend = wantsKey ? 'Replace Key' : 'Manage Models';
  async function offer(): Promise<void> {
    const choice = await vscode.window.showErrorMessage(withoutLinks(message), mend, work.action);
    if (choice === work.action) await work.goOn();
    else if (choice && wantsKey) await replaceKey(models, wantsKey);
    else if (choice) await vscode.commands.executeCommand('cotLens.manageModels');
  }
  offer().catch(reportError);
}
