import * as vscode from 'vscode';

/** Markdown, because the editor wraps its long lines by default. */
const URI = vscode.Uri.from({ scheme: 'cotlens-prompt', path: '/Prompt.md' });

/** Shows a prompt as a read-only document, which closes with no question about saving. */
export class PromptPreview implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private text = '';
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(URI.scheme, this);

  async show(prompt: string): Promise<void> {
    this.text = prompt;
    this.changes.fire(URI);
    const { Active, Beside } = vscode.ViewColumn;
    const viewColumn = vscode.window.tabGroups.activeTabGroup.activeTab ? Beside : Active;
    await vscode.window.showTextDocument(URI, { viewColumn, preserveFocus: true });
  }

  provideTextDocumentContent(): string {
    return this.text;
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }
}
