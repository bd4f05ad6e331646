import type * as vscode from 'vscode';
import type { FieldPreview } from '../../records/fields/preview';
import type { FieldMapping, ReadOptions } from '../../records/source';

const KEY = 'readOptions';
const MOST_FILES = 500;

/** The fields and modulus that the user gave for each file, latest first. */
export class RememberedOptions {
  constructor(private readonly state: vscode.Memento) {}

  of(path: string): ReadOptions {
    return this.all.find(([known]) => known === path)?.[1] ?? {};
  }

  async set(path: string, options: ReadOptions): Promise<void> {
    const others = this.all.filter(([known]) => known !== path);
    await this.state.update(KEY, [[path, options], ...others].slice(0, MOST_FILES));
  }

  /** The latest choice whose fields a file has. Runs of one script then need the question only once. */
  fieldsFitting(previews: FieldPreview[]): FieldMapping | undefined {
    const paths = new Set(['', ...previews.map(({ path }) => path)]);
    return this.all
      .map(([, { fields }]) => fields)
      .find((fields) => fields?.problem && Object.values(fields).every((path) => paths.has(path)));
  }

  private get all(): [path: string, options: ReadOptions][] {
    return this.state.get(KEY, []);
  }
}
