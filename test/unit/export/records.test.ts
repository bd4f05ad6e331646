import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { findListed } from '../../../src/export/listed-rows';
import { exportRecords } from '../../../src/export/records';
import { exportTasks } from '../../../src/export/tasks';
import { checkDestination } from '../../../src/export/unchanged';
import { ResultsFile } from '../../../src/results/results-file';
import { tasks } from '../../../src/results/tasks';
import { onThisThread } from '../../../src/results/workers/workers';
import { readRows } from '../../support/rows';
import { jsonl, listed, readPath, write } from '../results/files';

const thisThread = onThisThread(tasks);
const sum = (id: number, extra = {}) => ({ id, problem: `What is ${id} + 1?`, response: `It is ${id + 1}.`, ...extra });

describe('a record export', () => {
  const opened: ResultsFile[] = [];
  afterEach(() => opened.splice(0).forEach((file) => file.close()));

  async function open(content: string): Promise<ResultsFile> {
    const file = await ResultsFile.open(write({ 'a.jsonl': content }), {}, { bulk: thisThread, quick: thisThread });
    opened.push(file);
    await file.whenRead();
    return file;
  }

  async function exported(content: string, rows: number[]) {
    const file = await open(content);
    const path = `${file.path}.out`;
    await exportRecords([{ file, listed: listed(file, rows) }], path, onThisThread(exportTasks));
    const lines = readFileSync(path, 'utf8').trim().split('\n');
    const traces = await Promise.all(
      rows.map(async (row) => JSON.parse(JSON.stringify((await file.records([row]))[0]))),
    );
    return { lines, objects: lines.map((line) => JSON.parse(line)), traces, reopened: (await readPath(path)).records };
  }

  it("keeps the user's own fields beside one sample of several, and none of the other samples", async () => {
    const samples = [
      { text: 'It is 2.', logprob: -1 },
      { text: 'It is 3.', logprob: -7 },
    ];
    const content = `{"question": "1 + 1?", "id": "a", "level": 5, "meta": {"split": "dev"}, "seed": 18446744073709551615, "total_reward": [1, 0.5], "target": ["2", "4"], "samples": ${JSON.stringify(samples)}}\n`;
    const { objects, traces, reopened } = await exported(content, [1]);
    assert.deepEqual(objects[0], {
      ...{ format: 1, id: 'a', problem: '1 + 1?', response: 'It is 3.', answer: [2, 4], reward: 0.5, sample: 1 },
      ...{ level: 5, meta: { split: 'dev' }, seed: '18446744073709551615' },
      original: { total_reward: [1, 0.5], target: ['2', '4'], samples: samples[1] },
    });
    assert.deepEqual(reopened, traces);
  });

  it('opens to the same traces whatever other fields the records have', async () => {
    const names = 'gold_answer full_response score step input output correct doc_id usage original topic generation';
    const value = fc.constantFrom<unknown>('7', 3, [1, 0], { id: 'x' }, null);
    const extra = fc.dictionary(fc.constantFrom(...names.split(' ')), value);
    const property = fc.asyncProperty(extra, async (fields) => {
      const content = jsonl(sum(1, { response: ['a', 'b'] }), sum(2, fields), sum(3));
      const { traces, reopened } = await exported(content, [1, 2]);
      assert.deepEqual(reopened, traces);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  describe('of a run', () => {
    async function exportedRun(...contents: string[]) {
      const files = await Promise.all(contents.map(open));
      const path = `${files[0]!.path}.out`;
      const chosen = files.map((file, at) => ({ file, listed: listed(file, [0]), nameInRun: `${at + 1}.jsonl` }));
      await exportRecords(chosen, path, onThisThread(exportTasks));
      return { objects: readRows(path), reopened: (await readPath(path)).records };
    }
    const rollout = (step: number) => ({ input: '1 + 1?', output: `It is ${step}.`, gts: 2, score: 0, step });

    it('joins files of one kind as they are, and numbers each record with its file', async () => {
      const { objects } = await exportedRun(jsonl(rollout(1)), jsonl(rollout(2)));
      assert.deepEqual(objects, [
        { ...rollout(1), id: '1 #1' },
        { ...rollout(2), id: '2 #1' },
      ]);
    });

    it('keeps every trace of files that differ in kind, or that number their records alike', async () => {
      const logged = (said: string) => jsonl({ doc_id: 0, doc: { question: said }, resps: [[said]], target: '2' });
      const responses = async (...contents: string[]) =>
        (await exportedRun(...contents)).reopened.map(({ response }) => response);
      assert.deepEqual(await responses(jsonl(rollout(1)), logged('Two.')), ['It is 1.', 'Two.']);
      assert.deepEqual(await responses(logged('One.'), logged('Two.')), ['One.', 'Two.']);
    });
  });

  it('gives a record with no id the number that it had', async () => {
    const records = [sum(1, { id: undefined }), sum(2, { id: undefined, mine: true }), sum(3, { id: null })];
    const { lines, objects } = await exported(jsonl(...records), [1, 2]);
    assert.deepEqual(objects[0], { ...records[1], id: '#2' });
    assert.equal(objects[1].id, '#3');
    assert.doesNotMatch(lines[1]!, /^\{[^{]*"id":null/);
  });

  it('finds the listed traces in a file that has lost other rows, and stops if one of them is gone', async () => {
    const file = await open(jsonl(sum(1), sum(2), sum(3), sum(4)));
    const [kept, lost] = [listed(file, [3, 1]), listed(file, [0, 1])];
    writeFileSync(file.path, jsonl(sum(2), sum(3), sum(4)));
    await file.refresh();
    assert.deepEqual(findListed(file, kept), [2, 0]);
    assert.throws(() => findListed(file, lost), /a\.jsonl has changed .* nothing was saved/);
  });

  it('does not guess among copies that have moved', async () => {
    const file = await open(jsonl(sum(1), sum(3), sum(2, { step: 10 }), sum(2, { step: 20 })));
    const last = listed(file, [3]);
    assert.deepEqual(findListed(file, last), [3]);
    writeFileSync(file.path, jsonl(sum(2, { step: 10 }), sum(2, { step: 20 })));
    await file.refresh();
    assert.throws(() => findListed(file, last), /nothing was saved/);
  });

  it('leaves no file if other records take the very offsets of its own while it runs', async () => {
    const file = await open(jsonl(sum(1), sum(2), sum(3)));
    const rewriting = onThisThread({
      exportedLines: (...args: Parameters<typeof exportTasks.exportedLines>) => {
        writeFileSync(file.path, jsonl(sum(2), sum(3)));
        return exportTasks.exportedLines(...args);
      },
    });
    await assert.rejects(
      exportRecords([{ file, listed: listed(file, [0, 1]) }], `${file.path}.out`, rewriting),
      /changed during the export/,
    );
    assert.equal(existsSync(`${file.path}.out`), false);
  });
});

describe("an export's destination", () => {
  it('is none of its sources, under whatever name', async () => {
    const [source, other] = [write({ 'a.csv': 'a' }), write({ 'b.csv': 'b' })];
    symlinkSync(source, `${source}.link`);
    for (const name of [source, `${source}.link`])
      await assert.rejects(checkDestination(name, [other, source]), /cannot replace the results/);
    await checkDestination(other, [source]);
    await checkDestination(`${source}.new`, [`${source}.deleted`]);
  });
});
