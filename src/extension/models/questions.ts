import * as vscode from 'vscode';
import { withoutLinks } from '../log';

/** The user's answer. Dismissing a question cancels the command that asked it. */
export async function answered<T>(question: Thenable<T | undefined>): Promise<T> {
  const answer = await question;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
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
