import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ModulusChoice } from '../../problem/modulus';

interface Choice extends vscode.QuickPickItem {
  modulus: ModulusChoice | undefined;
}

const USUAL: Choice[] = [
  { label: '10', description: 'the default of generated problems', modulus: 10 },
  { label: '23', description: 'iGSM', modulus: 23 },
  { label: '5', description: 'GSM-DC', modulus: 5 },
  { label: 'None', description: 'plain arithmetic', modulus: 'none' },
];

/** Offers the usual moduli, and takes any other that is typed. Undefined if the user backs out. */
export async function askForModulus(
  uri: vscode.Uri,
  current: ModulusChoice | undefined,
): Promise<Pick<Choice, 'modulus'> | undefined> {
  const { asModulus } = await import('../../records/fields/scalars');
  const forget: Choice = {
    label: 'Forget',
    description: `stop using ${current}, and go by the file`,
    modulus: undefined,
  };
  const offered = current ? [...USUAL, forget] : USUAL;
  function choiceOf(text: string): Choice | undefined {
    const modulus = asModulus(text);
    if (!modulus) return undefined;
    return USUAL.find((usual) => usual.modulus === modulus) ?? { label: text.trim(), modulus };
  }

  const picker = vscode.window.createQuickPick<Choice>();
  picker.title = `Modulus of ${basename(uri.fsPath)}`;
  picker.placeholder = 'For problems that state none. Choose one, or type a whole number, 2 or more';
  picker.items = offered;
  picker.onDidChangeValue((text) => {
    const typed = choiceOf(text);
    // The list would otherwise match "1" to 10.
    picker.items = typed ? [typed] : /\d/.test(text) ? [] : offered;
  });
  return new Promise<Choice | undefined>((resolve) => {
    picker.onDidAccept(() => {
      // Enter can come before the list has caught up with the typing.
      const choice = /\d/.test(picker.value) ? choiceOf(picker.value) : picker.selectedItems[0];
      if (choice) resolve(choice);
    });
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
