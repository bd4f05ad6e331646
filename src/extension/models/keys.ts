import * as vscode from 'vscode';
import { normalizeKey } from '../../evaluation/client/endpoint';
import { reportError, withoutLinks } from '../log';
import type { ModelStore } from './model-store';
import { askFor, confirm } from './questions';

export function askForKey(baseUrl: string, reason = ''): Promise<string> {
  const prompt = `${reason} The key is kept in the editor's secret storage, and sent to ${baseUrl} alone.`.trim();
  return askFor({ title: 'API Key', prompt, password: true }, normalizeKey);
}

/** Asks before an empty key takes the place of one, since a provider shows a key only once. */
export async function saveKey(store: ModelStore, baseUrl: string, key: string | undefined): Promise<void> {
  if (!key && (await store.endpoint(baseUrl)).apiKey) {
    await confirm(`Delete the key for ${baseUrl}?`, 'Requests to this server will then carry no key.', 'Delete Key');
  }
  await store.setKey(baseUrl, key);
}

/** Asks for a key and saves it, then offers to go on with whatever stopped for the lack of it. */
export async function replaceKey(store: ModelStore, baseUrl: string): Promise<void> {
  const key = await askForKey(baseUrl, 'Leave it empty to send none.');
  await saveKey(store, baseUrl, key);
  const interrupted = store.interrupted.get(baseUrl);
  const message = withoutLinks(key ? `Key saved for ${baseUrl}.` : `No key is sent to ${baseUrl}.`);
  void vscode.window
    .showInformationMessage(message, ...(interrupted ? [interrupted.action] : []))
    .then((choice) => (choice ? interrupted?.goOn().catch(reportError) : undefined));
}
