import * as vscode from 'vscode';
import { labelOf } from '../../evaluation/model';
import { registerCommand, withoutLinks } from '../log';
import type { ModelStore } from './model-store';

export { ModelStore } from './model-store';

export function register(store: ModelStore): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('cotLens.addModel', async () => {
      const { addModel } = await import('./add-model');
      const model = await addModel(store);
      void vscode.window
        .showInformationMessage(withoutLinks(`Added ${labelOf(model)}.`), 'Evaluate Problem')
        .then((choice) => choice && vscode.commands.executeCommand('cotLens.evaluateProblem'));
    }),
    registerCommand('cotLens.manageModels', async () => (await import('./pick-models')).manageModels(store)),
  );
}
