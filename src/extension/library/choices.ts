import * as vscode from 'vscode';
import { UnreadableFile, type ReadOptions, type Source } from '../../records/source';
import type { Workers } from '../../results/workers/workers';
import { askForFields } from './choose-fields';
import { isInside, renamedPath, type Renames } from './paths';
import { RememberedOptions, type Choice } from './remembered-options';

/** What the user has told us about how to read a file or a run: its fields and its modulus. */
export class Choices implements vscode.Disposable {
  private readonly remembered: RememberedOptions;
  private readonly runs = new Set<{ folder: vscode.Uri }>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  /** Gives the file that a choice was made on. It may hold for that file's whole run. */
  readonly onDidChange = this.changed.event;

  constructor(
    state: vscode.Memento,
    private readonly quick: Workers,
  ) {
    this.remembered = new RememberedOptions(state);
  }

  optionsOf(uri: vscode.Uri): ReadOptions {
    return this.remembered.of(uri.fsPath);
  }

  /** How a file would be read, or null where it holds no results. Never prompts. */
  describe(uri: vscode.Uri): Promise<Source | null> {
    return this.quick.run('describeDocument', uri.fsPath, this.optionsOf(uri));
  }

  /** Whether a file cannot be read, but could be if its fields were chosen. */
  lacksFields(uri: vscode.Uri): Promise<boolean> {
    return this.quick.run('describeFile', uri.fsPath, this.optionsOf(uri)).then(() => false, needsFields);
  }

  /** Until it is disposed, a choice for any file in the folder is made for all of them. */
  openRun(folder: vscode.Uri): vscode.Disposable {
    const run = { folder };
    this.runs.add(run);
    return new vscode.Disposable(() => this.runs.delete(run));
  }

  get openRuns(): vscode.Uri[] {
    return [...this.runs].map(({ folder }) => folder);
  }

  /** What a choice for this file holds for: the latest run to be opened around it, or else the file alone. */
  scopeOf(uri: vscode.Uri): vscode.Uri {
    return this.openRuns.findLast(({ fsPath }) => isInside(uri.fsPath, fsPath)) ?? uri;
  }

  /** Rejects, and changes nothing, if the file cannot be read with this choice. */
  async make(uri: vscode.Uri, choice: Choice, scope = this.scopeOf(uri)): Promise<void> {
    await this.quick.run(
      'describeFile',
      uri.fsPath,
      'fields' in choice ? choice : { ...this.optionsOf(uri), ...choice },
    );
    await this.store(uri, choice, scope);
  }

  /** Asks for a file's fields, unless a choice made for another file with the same ones serves. False on Escape. */
  async learnFields(uri: vscode.Uri, scope = uri): Promise<boolean> {
    const known = this.remembered.fieldsForShape(await this.shapeOf(uri));
    const fields = known ?? (await askForFields(uri, this.quick, { scope }));
    if (fields) await this.make(uri, { fields }, scope);
    return !!fields;
  }

  /** A file that was rewritten may no longer have the fields that were chosen for it. True if so. */
  async forgetStaleFields(uri: vscode.Uri): Promise<boolean> {
    const { fields } = this.optionsOf(uri);
    if (!fields) return false;
    const isStale = await this.quick
      .run('describeFile', uri.fsPath, { fields })
      .then(async () => this.remembered.isOutgrown(uri.fsPath, await this.shapeOf(uri)), needsFields);
    if (isStale) await this.store(uri, { fields: undefined }, uri);
    return isStale;
  }

  carry(renames: Renames): Promise<void> {
    return this.remembered.carry((path) => renamedPath(path, renames));
  }

  dispose(): void {
    this.changed.dispose();
  }

  private async store(uri: vscode.Uri, choice: Choice, scope: vscode.Uri): Promise<void> {
    const shape = 'fields' in choice && choice.fields ? await this.shapeOf(uri) : undefined;
    await this.remembered.choose(scope.fsPath, choice, shape);
    this.changed.fire(uri);
  }

  private async shapeOf(uri: vscode.Uri): Promise<string[]> {
    return (await this.quick.run('previewFields', uri.fsPath)).map(({ path }) => path);
  }
}

export function needsFields(error: unknown): error is UnreadableFile {
  return error instanceof UnreadableFile && error.needsFields;
}
