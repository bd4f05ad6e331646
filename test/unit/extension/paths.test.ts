import assert from 'node:assert/strict';
import { join, parse, resolve } from 'node:path';
import { isInside, renamedPath, type Renames } from '../../../src/extension/library/paths';

describe('paths', () => {
  const run = resolve('run');

  it('finds a file inside its folder, even the root, and not inside one that starts alike', () => {
    const { root } = parse(run);
    const file = join(run, 'a.jsonl');
    assert.deepEqual([isInside(file, run), isInside(file, root)], [true, true]);
    assert.deepEqual([isInside(`${run}-2`, run), isInside(run, run), isInside(root, root)], [false, false, false]);
  });

  it('follows the renaming of a file or of a folder above it', () => {
    const renames = [{ oldUri: { fsPath: run }, newUri: { fsPath: resolve('new') } }] as unknown as Renames;
    assert.deepEqual(
      [run, join(run, 'a.jsonl'), `${run}-2`].map((path) => renamedPath(path, renames)),
      [resolve('new'), resolve('new', 'a.jsonl'), undefined],
    );
  });
});
