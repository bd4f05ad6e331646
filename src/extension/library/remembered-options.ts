import type * as vscode from 'vscode';
import type { FieldMapping, ReadOptions } from '../../records/source';
import { isAtOrInside, isInside } from './paths';

const KEY = 'readOptions';
const MOST_PATHS = 500;

/** A change to one of the options. A value of undefined forgets it. */
export type Choice = { fields: ReadOptions['fields'] } | { modulus: ReadOptions['modulus'] };

/** `shape` is the paths that the file had when its fields were chosen. */
type Remembered = [path: string, options: ReadOptions, shape?: string[]];

/** The fields and modulus that the user gave for each file, or for a run's folder, latest first. */
export class RememberedOptions {
  constructor(private readonly state: vscode.Memento) {}

  /** A file's own choices come before those of the nearest folder around it. */
  of(path: string): ReadOptions {
    const fields = this.inEffect(path, 'fields');
    const modulus = this.inEffect(path, 'modulus')?.[1].modulus;
    return fields?.[0] === path ? { modulus, fields: fields[1].fields } : { modulus, runFields: fields?.[1].fields };
  }

  /** A folder's choice replaces those made inside it. What a file has only from a folder is forgotten there. */
  async choose(path: string, choice: Choice, shape?: string[]): Promise<void> {
    const option = 'fields' in choice ? 'fields' : 'modulus';
    const isForgotten = Object.values(choice)[0] === undefined;
    const place = (isForgotten && this.inEffect(path, option)?.[0]) || path;
    const [, before, shapeBefore] = this.find(place) ?? [];
    const others = this.all.map(([known, options, shape]): Remembered => [
      known,
      isInside(known, path) ? { ...options, [option]: undefined } : options,
      shape,
    ]);
    const chosen: Remembered = [place, { ...before, ...choice }, option === 'fields' ? shape : shapeBefore];
    await this.putFirst([chosen], others);
  }

  /** Gives renamed files the options that they had. The old names keep theirs, for an undo. */
  async carry(newPathOf: (path: string) => string | undefined): Promise<void> {
    const carried = this.all.flatMap(([path, ...rest]): Remembered[] => {
      const newPath = newPathOf(path);
      return newPath ? [[newPath, ...rest]] : [];
    });
    await this.putFirst(carried, this.all);
  }

  /** The latest choice for a file of this very shape. Runs of one script then need the question only once. */
  fieldsForShape(shape: string[]): FieldMapping | undefined {
    return this.all.find(
      (known) => known[1].fields && known[2]?.length === shape.length && !hasNewPaths(shape, known),
    )?.[1].fields;
  }

  /** Whether the user said that the file has no response or no gold, and it has gained fields since. */
  isOutgrown(path: string, shape: string[]): boolean {
    const known = this.find(path);
    const { response, answer, solution } = known?.[1].fields ?? {};
    return !!known?.[2] && !(response && (answer || solution)) && hasNewPaths(shape, known);
  }

  private async putFirst(latest: Remembered[], others: Remembered[]): Promise<void> {
    const kept = others.filter(([known]) => !latest.some(([path]) => path === known));
    await this.state.update(KEY, [...latest, ...kept].slice(0, MOST_PATHS));
  }

  private inEffect(path: string, option: 'fields' | 'modulus'): Remembered | undefined {
    return this.all
      .filter(([known, options]) => options[option] && isAtOrInside(path, known))
      .sort(([a], [b]) => b.length - a.length)[0];
  }

  private find(path: string): Remembered | undefined {
    return this.all.find(([known]) => known === path);
  }

  private get all(): Remembered[] {
    return this.state.get(KEY, []);
  }
}

function hasNewPaths(shape: string[], [, , before = []]: Remembered): boolean {
  return shape.some((path) => !before.includes(path));
}
