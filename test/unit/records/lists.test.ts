import assert from 'node:assert/strict';
import fc from 'fast-check';
import { listsOfFile } from '../../../src/records/containers/detect-layout';
import { ListSplitter } from '../../../src/records/containers/list-splitter';
import { listsAt } from '../../../src/records/containers/record-list';
import { read, readPath, write } from '../results/files';

const row = (id: number) => ({ id, problem: `What is ${id} + 1?`, response: `It is ${id + 1}.` });
const pretty = (value: unknown) => JSON.stringify(value, null, 2);

describe('records in a list', () => {
  for (const [name, indent, between] of [
    ['pretty-printed', 2, ''],
    ['one-line', 0, '\n'],
  ] as const) {
    it(`come from each of several ${name} objects, with that object's model`, async () => {
      const runs = ['a', 'b'].map((model, id) => JSON.stringify({ model, results: [row(id)], n: [{}] }, null, indent));
      const { records, unreadable } = await read(runs.join(between));
      assert.deepEqual(records, [
        { ...row(0), model: 'a' },
        { ...row(1), model: 'b' },
      ]);
      assert.deepEqual(unreadable, []);
    });
  }

  it('are followed by a word on an object that has no such list', async () => {
    const { unreadable } = await read(`${pretty({ results: [row(1)] })}\n${pretty({ rows: [row(2)] })}`);
    assert.deepEqual(unreadable, [{ line: 10, reason: 'The record has no problem or response.' }]);
  });

  it('take their setting from the name of their list, where there are several', async () => {
    const settings = async (file: object) => (await read(pretty(file))).records.map(({ setting }) => setting);
    assert.deepEqual(await settings({ direct: [row(1)], cot: [row(1)], config: { a: {} } }), ['direct', 'cot']);
    assert.deepEqual(await settings({ small: { results: [row(1)] }, large: { results: [row(1)] } }), [
      'small',
      'large',
    ]);
    assert.deepEqual(await settings({ examples: [{ question: 'Why?', answer: 1 }], runs: [row(1)] }), [undefined]);
  });

  it('may be numbered, among other members', async () => {
    const { records, unreadable } = await read(
      pretty({ details: { 0: row(0), 1: row(1), type: 'GEN' }, after: { 0: {} } }),
    );
    assert.deepEqual([records, unreadable], [[row(0), row(1)], []]);
  });

  it('are samples where the object has the problem', async () => {
    const { records } = await read(pretty({ samples: [{ text: 'a' }, { text: 'b' }], question: 'Why?' }));
    assert.deepEqual(
      records.map(({ problem, response }) => problem + response),
      ['Why?a', 'Why?b'],
    );
  });

  it('can be chosen', async () => {
    const path = write({ 'a.json': pretty({ lauf: { alle: [{ frage: 'Warum?' }], je: { x: row(1) } } }) });
    assert.deepEqual(await listsOfFile(path), [{ path: 'lauf.alle', preview: 'frage' }]);
    const fields = { records: 'lauf.alle', problem: 'frage' };
    assert.deepEqual((await readPath(path, { fields })).records, [{ problem: 'Warum?' }]);
    assert.deepEqual((await readPath(path, { fields: { records: 'lauf.je' } })).records, [row(1)]);
    await assert.rejects(readPath(path, { fields: { records: 'nichts' } }), /no list of records at "nichts"/);
  });

  it('are found whatever is around them and wherever the chunks end', () => {
    const value = fc.jsonValue({ maxDepth: 3 });
    const object = fc.record({
      before: value,
      rows: fc.array(fc.dictionary(fc.string(), value), { minLength: 1 }),
      after: value,
    });
    const property = fc.property(
      fc.array(object),
      fc.nat(3),
      fc.integer({ min: 1, max: 40 }),
      (objects, indent, size) => {
        const bytes = Buffer.from(objects.map((one) => JSON.stringify(one, null, indent)).join('\n'));
        const splitter = new ListSplitter(listsAt(['rows']));
        const entries = [];
        for (let at = 0; at < bytes.length; at += size)
          entries.push(...splitter.push(bytes.subarray(at, at + size), at));
        const found = entries.map(({ start, end }) => JSON.parse(bytes.toString('utf8', start, end)));
        assert.equal(JSON.stringify(found), JSON.stringify(objects.flatMap(({ rows }) => rows)));
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
