import * as vscode from 'vscode';

/** The "CoT Lens" output channel. Never give it a key. */
export const log = vscode.window.createOutputChannel('CoT Lens', { log: true });

/** A notification turns `[label](command:…)` into a link, so text from a file or a model must pass through here. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Tells the user why something failed, and keeps the stack in the log. Cancelling is not a failure. */
export function reportError(error: unknown): void {
  if (error instanceof vscode.CancellationError || (error instanceof Error && error.name === 'AbortError')) return;
  log.error(error instanceof Error ? error : String(error));
  void vscode.window.showErrorMessage(withoutLinks(error instanceof Error ? error.message : String(error)));
}

/** Registers a command whose failures go through `reportError`. */
export function registerCommand<Args extends unknown[]>(
  id: string,
  run: (...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: Args) => {
    try {
      return await run(...args);
    } catch (error) {
      reportError(error);
      return undefined;
    }
  });
}
