import * as vscode from 'vscode';
import { addModel, askForKey } from './add-model';
import type { ModelStore, SavedModel } from './model-store';
import { answered } from './questions';

interface ModelItem extends vscode.QuickPickItem {
  model?: SavedModel;
}

const ADD: ModelItem = { label: '$(add) Add a model…' };
const PASTE: ModelItem = { label: '$(clippy) Paste a response', description: 'from any chat; needs no endpoint' };

export async function pickModelOrPaste(store: ModelStore, title: string): Promise<SavedModel | 'paste'> {
  const items = [...itemsOf(store), ADD, PASTE];
  const item = await answered(vscode.window.showQuickPick(items, { title, placeHolder: 'Which model should answer?' }));
  if (item === PASTE) return 'paste';
  if (!item.model) return addModel(store);
  await store.use(item.model);
  return item.model;
}

/** Asks only where there is a choice. */
export async function pickModels(store: ModelStore, title: string): Promise<SavedModel[]> {
  if (store.models.length === 0) await addModel(store);
  if (store.models.length === 1) return store.models;
  const items = itemsOf(store).map((item, position) => ({ ...item, picked: position === 0 }));
  const picked = await answered(
    vscode.window.showQuickPick(items, { title, placeHolder: 'Which models?', canPickMany: true }),
  );
  if (picked.length === 0) throw new vscode.CancellationError();
  return picked.map(({ model }) => model!);
}

export async function manageModels(store: ModelStore): Promise<void> {
  const title = 'Manage Models';
  const { model } = await answered(vscode.window.showQuickPick([...itemsOf(store), ADD], { title }));
  if (!model) return void (await addModel(store));
  const setKey = { label: '$(key) Set the API key', description: `for every model at ${model.baseUrl}` };
  const remove = { label: '$(trash) Remove', description: 'a key goes with the last model that uses it' };
  const action = await answered(vscode.window.showQuickPick([setKey, remove], { title, placeHolder: model.name }));
  if (action === remove) await store.remove(model);
  else await store.setKey(model.baseUrl, await askForKey(model.baseUrl, 'Leave it empty to send none.'));
}

function itemsOf(store: ModelStore): ModelItem[] {
  return store.models.map((model) => ({ label: model.name, description: model.baseUrl, model }));
}
