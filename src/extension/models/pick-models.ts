import * as vscode from 'vscode';
import { labelOf } from '../../evaluation/model';
import { withoutLinks } from '../log';
import { addModel } from './add-model';
import { replaceKey } from './keys';
import { askForLabel } from './labels';
import type { ModelStore, SavedModel } from './model-store';
import { answered, choose, confirm } from './questions';

interface ModelItem extends vscode.QuickPickItem {
  model?: SavedModel;
}

const ADD: ModelItem = { label: '$(add) Add a model…' };
const PASTE: ModelItem = { label: '$(clippy) Paste a response', description: 'from any chat; needs no endpoint' };

export async function pickModelOrPaste(store: ModelStore, title: string): Promise<SavedModel | 'paste'> {
  const items = [...itemsOf(store), ADD, PASTE];
  const item = await choose(items, title, 'Which model should answer?');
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
    vscode.window.showQuickPick(items, {
      title,
      placeHolder: 'Which models?',
      canPickMany: true,
      ignoreFocusOut: true,
    }),
  );
  if (picked.length === 0) throw new vscode.CancellationError();
  return picked.map(({ model }) => model!);
}

export async function manageModels(store: ModelStore): Promise<void> {
  const title = 'Manage Models';
  const { model } = await choose([...itemsOf(store), ADD], title);
  if (!model) return void (await addModel(store));
  const setKey = { label: '$(key) Set the API key', description: `for every model at ${model.baseUrl}` };
  const rename = { label: '$(edit) Rename', description: 'what new results call it' };
  const remove = { label: '$(trash) Remove', description: 'a key goes with the last model that uses it' };
  const action = await choose([setKey, rename, remove], title, labelOf(model));
  if (action === setKey) await replaceKey(store, model.baseUrl);
  else if (action === rename) await renameModel(store, model);
  else await removeModel(store, model);
}

async function renameModel(store: ModelStore, model: SavedModel): Promise<void> {
  const renamed = await askForLabel(store, model);
  await store.use(renamed);
  void vscode.window.showInformationMessage(
    withoutLinks(`${model.name} at ${model.baseUrl} is now called ${labelOf(renamed)}.`),
  );
}

async function removeModel(store: ModelStore, model: SavedModel): Promise<void> {
  const { baseUrl, apiKey } = await store.endpoint(model.baseUrl);
  const takesKey = apiKey && !store.otherThan(model).some((other) => other.baseUrl === baseUrl);
  const detail = `${takesKey ? `The key for ${baseUrl} is deleted with it. ` : ''}Its results stay.`;
  await confirm(`Remove ${labelOf(model)}?`, detail, 'Remove');
  await store.remove(model);
  void vscode.window.showInformationMessage(withoutLinks(`Removed ${labelOf(model)}.`));
}

function itemsOf(store: ModelStore): ModelItem[] {
  return store.models.map((model) => ({ label: labelOf(model), description: model.baseUrl, model }));
}
