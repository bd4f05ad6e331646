import * as vscode from 'vscode';
import type { Problem } from '../../evaluation/problems';

/** Markdown, because the editor wraps its long lines by default. */
const URI = vscode.Uri.from({ scheme: 'cotlens-prompt', path: '/Prompt.md' });
const RUN_COMMAND = 'cotLens.runPreviewed';

/** Shows a prompt as a read-only document, which closes with no question about saving. */
export class PromptPreview implements vscode.TextDocumentContentProvider, vscode.CodeLensProvider, vscode.Disposable {
  private shown: { prompt: string; problem: Problem } | undefined;
  private offer: { title: string; accept: () => void; decline: () => void } | undefined;
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  private readonly offerChanged = new vscode.EventEmitter<void>();
  readonly onDidChange = this.textChanged.event;
  readonly onDidChangeCodeLenses = this.offerChanged.event;

  private readonly registrations = vscode.Disposable.from(
    this.textChanged,
    this.offerChanged,
    vscode.workspace.registerTextDocumentContentProvider(URI.scheme, this),
    vscode.languages.registerCodeLensProvider({ scheme: URI.scheme }, this),
    vscode.commands.registerCommand(RUN_COMMAND, () => this.offer?.accept()),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      const isOpen = vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(isPromptTab));
      if (closed.some(isPromptTab) && !isOpen) this.offer?.decline();
    }),
  );

  /** The problem of the prompt, while the prompt is the active editor. */
  get activeProblem(): Problem | undefined {
    return vscode.window.activeTextEditor?.document.uri.scheme === URI.scheme ? this.shown?.problem : undefined;
  }

  async show(prompt: string, problem: Problem, { takeFocus = false } = {}): Promise<void> {
    if (prompt !== this.shown?.prompt) this.offer?.decline();
    this.shown = { prompt, problem };
    this.textChanged.fire(URI);
    const { all, activeTabGroup } = vscode.window.tabGroups;
    const { Active, Beside } = vscode.ViewColumn;
    const viewColumn =
      all.find(({ tabs }) => tabs.some(isPromptTab))?.viewColumn ?? (activeTabGroup.activeTab ? Beside : Active);
    await vscode.window.showTextDocument(URI, { viewColumn, preserveFocus: !takeFocus, preview: false });
  }

  /** Puts a Run button on the prompt for as long as that is open. Closing or replacing it cancels the command. */
  async offerRun(title: string): Promise<void> {
    this.offer?.decline();
    let offer: typeof this.offer;
    try {
      await new Promise<void>((accept, reject) => {
        offer = { title, accept, decline: () => reject(new vscode.CancellationError()) };
        this.setOffer(offer);
      });
    } finally {
      if (this.offer === offer) this.setOffer(undefined);
    }
  }

  provideTextDocumentContent(): string {
    return this.shown?.prompt ?? '';
  }

  provideCodeLenses(): vscode.CodeLens[] {
    if (!this.offer) return [];
    const command = { title: `$(play) Run: ${this.offer.title}`, command: RUN_COMMAND };
    return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)];
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private setOffer(offer: typeof this.offer): void {
    this.offer = offer;
    this.offerChanged.fire();
    void vscode.commands.executeCommand('setContext', 'cotLens.isRunOffered', offer !== undefined);
  }
}

function isPromptTab({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputText && input.uri.scheme === URI.scheme;
}
