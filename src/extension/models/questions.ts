import * as vscode from 'vscode';
import { plural } from '../../report/format';
import { withoutLinks } from '../log';

const EXCERPT = { characters: 500, lines: 10 };

/** The user's answer. Dismissing a question cancels the command that asked it. */
export async function answered<T>(question: Thenable<T | undefined>): Promise<T> {
  const answer = await question;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** The list outlasts a loss of focus, since a webview takes the focus back just after the list before it has closed. */
export function choose<Item extends vscode.QuickPickItem>(
  items: Item[],
  title: string,
  placeHolder?: string,
): Promise<Item> {
  return answered(vscode.window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true }));
}

/** Asks in a dialog, whose detail is plain text. */
export function confirm<Action extends string>(
  question: string,
  detail: string,
  ...actions: Action[]
): Promise<Action> {
  return answered(vscode.window.showInformationMessage(question, { modal: true, detail }, ...actions));
}

/** As much of a text as a dialog can show, with how much more there is. */
export function excerpt(text: string): string {
  const start = text.slice(0, EXCERPT.characters).split('\n').slice(0, EXCERPT.lines).join('\n');
  return start === text ? text : `${start}…\n\n(and ${plural(text.length - start.length, 'more character')})`;
}

/** Asks for text until `parse` accepts it. What `parse` throws is shown under the box. */
export async function askFor<T>(options: vscode.InputBoxOptions, parse: (text: string) => T): Promise<T> {
  function validateInput(text: string): string | undefined {
    try {
      parse(text);
      return undefined;
    } catch (error) {
      return withoutLinks((error as Error).message);
    }
  }
  const prompt = options.prompt && withoutLinks(options.prompt);
  return parse(await answered(vscode.window.showInputBox({ ...options, prompt, validateInput, ignoreFocusOut: true })));
}

/** Shows a notification with a Cancel button for as long as `work` runs. */
export function withCancel<T>(
  title: string,
  work: (signal: AbortSignal, progress: vscode.Progress<{ message?: string; increment?: number }>) => Promise<T>,
): Thenable<T> {
  const options = { title: withoutLinks(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return work(controller.signal, progress);
  });
}
