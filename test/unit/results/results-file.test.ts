import assert from 'node:assert/strict';
import {
  appendFileSync,
  existsSync,
  openSync,
  closeSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { exportRecords } from '../../../src/export/records';
import { exportTasks } from '../../../src/export/tasks';
import type { ReadOptions } from '../../../src/records/source';
import { versionOf } from '../../../src/results/file-version';
import { ResultsFile, type Change } from '../../../src/results/results-file';
import { tasks } from '../../../src/results/tasks';
import { WorkerPool } from '../../../src/results/workers/pool';
import { onThisThread } from '../../../src/results/workers/workers';
import { eventually } from '../../support/eventually';
import { simulateSweep, toJsonl } from '../../support/simulated-sweep';
import { jsonl, listed, readPath, write } from './files';

const script = join(__dirname, '../../../dist/worker.js');
const thisThread = onThisThread(tasks);
const exportRows = (file: ResultsFile, rows: number[], destination: string) =>
  exportRecords([{ file, listed: listed(file, rows) }], destination, onThisThread(exportTasks));
const row = (id: number, extra = {}) => ({
  id,
  problem: `What is ${id} + 1?`,
  answer: id + 1,
  response: `${id} + 1 = ${id + 1}.`,
  ...extra,
});
const ids = (file: ResultsFile) => file.rows.map(({ id }) => id);

describe('an open results file', () => {
  const opened: ResultsFile[] = [];
  afterEach(() => opened.splice(0).forEach((file) => file.close()));

  async function open(content: string, options: ReadOptions = {}, bulk = thisThread): Promise<ResultsFile> {
    const file = await ResultsFile.open(write({ 'a.jsonl': content }), options, { bulk, quick: thisThread });
    opened.push(file);
    return file;
  }

  it('gives the first trace before the rest is read, and the same rows with one thread or many', async () => {
    const content = toJsonl(simulateSweep([4, 12], 100));
    const many = await open(content, {}, new WorkerPool({ size: 3, script }));
    assert.equal((await many.records([0]))[0]!.id, 'op04-000');
    assert.equal(many.progress.done, false);
    const one = await open(content);
    await Promise.all([one.whenRead(), many.whenRead()]);
    assert.equal(many.rows.length, 600);
    assert.deepEqual(many.rows, one.rows);
  });

  it('maps between rows and lines, past damage and through several samples', async () => {
    const file = await open(`${jsonl(row(1))}oops\n\n${jsonl(row(2, { response: ['a', 'b'] }), row(3))}`);
    assert.deepEqual(await Promise.all([file.rowAt(4, 1), file.rowAt(5), file.rowAt(2), file.rowAt(5, 1)]), [
      2,
      3,
      undefined,
      undefined,
    ]);
    assert.deepEqual(
      [0, 1, 2, 3].map((index) => file.lineOf(index)),
      [1, 4, 4, 5],
    );
    assert.equal((await file.records([2]))[0]!.response, 'b');
    assert.deepEqual(
      file.unreadable.map(({ line }) => line),
      [2],
    );
    assert.deepEqual(await file.records([4]), [undefined]);
  });

  it('loses only the record that takes a thread past its memory', async () => {
    const greedy = `
      const parse = JSON.parse;
      JSON.parse = (text) => {
        for (const held = []; text.includes('greedy'); ) held.push([Math.random()]);
        return parse(text);
      };
      require(${JSON.stringify(script)});`;
    const bulk = new WorkerPool({ size: 1, script: write({ 'worker.js': greedy }), heapMb: 48 });
    const rows = Array.from({ length: 2000 }, (_, id) => row(id, { note: id === 900 ? 'greedy' : '' }));
    const file = await open(jsonl(...rows), {}, bulk);
    await file.whenRead();
    assert.equal(file.rows.length, 1999);
    assert.deepEqual(file.unreadable, [
      { line: 901, reason: 'The record needs more than 48 MB of memory, which is the limit.' },
    ]);
  });

  it('fails a task whose thread ends with no word, and does not wait for ever', async () => {
    const pool = new WorkerPool({ size: 1, script: write({ 'worker.js': 'process.exit();' }) });
    await assert.rejects(pool.run('previewFields', 'a.jsonl'), /stopped/);
  });

  it('gives several records in the order asked for', async () => {
    const file = await open(jsonl(row(1, { response: ['a', 'b', 'c'] }), row(2, { response: 'd' })));
    const records = await file.records([2, 3, 1, 0]);
    assert.deepEqual(
      records.map((record) => record?.response),
      ['c', 'd', 'b', 'a'],
    );
  });

  it('estimates tokens last, and only where there is no usage', async () => {
    const file = await open(
      jsonl(row(1, { response: 'one two <|endoftext|>' }), row(2, { usage: { completion_tokens: 50 } }), {
        problem: 'p',
      }),
    );
    await file.whenRead();
    assert.equal(file.rows[0]!.tokens, null);
    await file.whenEstimated();
    assert.deepEqual(
      file.rows.map(({ tokens, tokensEstimated }) => [tokens, tokensEstimated]),
      [
        [8, true],
        [50, false],
        [null, false],
      ],
    );
  });

  it('brings the estimates with the rows, for a caller that waits for them anyway', async () => {
    const path = write({ 'a.jsonl': jsonl(row(1, { response: 'one two <|endoftext|>' }), { problem: 'p' }) });
    const threads = { bulk: thisThread, quick: thisThread };
    const file = new ResultsFile(await tasks.describeFile(path), await versionOf(path), threads, true);
    await file.whenRead();
    assert.deepEqual(
      file.rows.map(({ tokens }) => tokens),
      [8, null],
    );
  });

  it('searches, and reads a field to group by', async () => {
    const file = await open(jsonl(row(1, { meta: { level: 2 } }), row(2, { response: ['no', 'Été "x"'] })));
    await file.whenRead();
    assert.deepEqual(await file.search('éTÉ "'), [2]);
    assert.deepEqual(await file.fieldValues('meta.level'), [2, null, null]);
    appendFileSync(file.path, jsonl(row(3, { meta: { level: 5 } })));
    await file.refresh();
    assert.deepEqual(await file.fieldValues('meta.level'), [2, null, null, 5]);
    await assert.rejects(file.search('x', AbortSignal.abort()));
  });

  describe('that changes', () => {
    it('reads only what was appended, and finishes a half-written line', async () => {
      const rows = Array.from({ length: 300 }, (_, id) => row(id));
      const last = jsonl(row(300));
      const file = await open(jsonl(...rows) + last.slice(0, 20));
      await file.whenRead();
      assert.deepEqual(
        file.unreadable.map(({ line }) => line),
        [301],
      );
      assert.deepEqual([file.damaged, file.unfinishedLine], [[], 301]);

      // Were the middle read again, this damage would show.
      const handle = openSync(file.path, 'r+');
      writeSync(handle, '\0\0\0\0', 9000);
      closeSync(handle);
      appendFileSync(file.path, last.slice(20) + jsonl(row(301)).trimEnd());
      await file.refresh();
      appendFileSync(file.path, `\n${jsonl(row(302))}`);
      await file.refresh();
      assert.deepEqual(ids(file), [...Array(303).keys()]);
      assert.deepEqual([file.unreadable, file.lineOf(302)], [[], 303]);
    });

    it('takes a last line for damage once nothing has written to it for long', async () => {
      const file = await open(`${jsonl(row(1))}{"id": 2, "prob`);
      utimesSync(file.path, 0, 0);
      await file.refresh();
      assert.deepEqual([file.damaged.map(({ line }) => line), file.unfinishedLine], [[2], null]);
    });

    it('opens wherever its first line is cut, and reads that line once it is whole', async () => {
      const turns = [
        { role: 'user', content: 'Zwölf + 1?' },
        { role: 'assistant', content: '13' },
      ];
      const line = Buffer.from(jsonl({ id: 1, messages: turns }));
      for (let cut = 1; cut < line.length - 1; cut++) {
        const file = await open('');
        writeFileSync(file.path, line.subarray(0, cut));
        const late = await ResultsFile.open(file.path, {}, { bulk: thisThread, quick: thisThread });
        opened.push(late);
        for (const one of [file, late]) {
          await one.refresh();
          assert.deepEqual([one.failure, one.damaged, ids(one), one.unfinishedLine], [null, [], [], 1], `at ${cut}`);
        }
        appendFileSync(file.path, line.subarray(cut));
        await late.refresh();
        assert.deepEqual([ids(late), late.unreadable], [[1], []]);
      }
    });

    it('says why its first line cannot be read, where waiting will not mend that', async () => {
      const file = await open('');
      appendFileSync(file.path, '{"loss": 1}');
      await file.refresh();
      assert.match(file.failure!, /No field/);
      writeFileSync(file.path, '{"id": 1, "prob');
      utimesSync(file.path, 0, 0);
      await file.refresh();
      assert.match(file.failure!, /cut off/);
    });

    it('follows a run from its empty start', async () => {
      const file = await open('');
      file.follow();
      for (const id of [1, 2]) {
        appendFileSync(file.path, jsonl(row(id)));
        await eventually(() => assert.equal(file.rows[id - 1]?.tokensEstimated, true));
      }
    });

    it('learns the modulus from solutions that arrive later', async () => {
      const worked = (sum: string) => jsonl(row(1, { solution: `Define A's B as c; so c = ${sum}.` }));
      const file = await open(worked('2 + 5 = 7'));
      appendFileSync(file.path, worked('20 + 5 = 2'));
      await file.refresh();
      assert.deepEqual([file.source.modulus, file.rows.length], [23, 2]);
    });

    it('is read again when it is replaced, and never gives a trace from stale offsets', async () => {
      const file = await open(jsonl(row(1), row(2)));
      await file.whenRead();
      const changes: Change['kind'][] = [];
      file.onChange(({ kind }) => changes.push(kind));
      writeFileSync(`${file.path}.new`, jsonl(row(2), row(1), row(300)));
      renameSync(`${file.path}.new`, file.path);
      assert.deepEqual(await file.records([1]), [undefined]);
      const moved = await file.rowOf(file.rows[1]!.identity, 1);
      assert.deepEqual([moved, (await file.records([moved!]))[0]!.id], [0, 2]);
      writeFileSync(file.path, jsonl(row(7), row(8), row(9), row(10), row(11)));
      await file.refresh();
      assert.deepEqual(ids(file), [7, 8, 9, 10, 11]);
      assert.equal(changes.filter((kind) => kind === 'reset').length, 2);
    });

    it('finds each trace again by its identity, with or without ids', async () => {
      const [failed, first, second] = [{ error: 'timeout' }, { response: 'It is 2.' }, { response: 'It is 3.' }].map(
        (reply) => ({ problem: 'What is 1 + 1?', ...reply }),
      );
      const file = await open(jsonl(failed, first, second, row(7), first));
      await file.whenRead();
      const before = file.rows.map(({ identity }) => identity);
      writeFileSync(file.path, jsonl(first, second, { ...row(7), note: 'mine' }, first));
      const now = await Promise.all(before.map((identity, near) => file.rowOf(identity, near)));
      assert.deepEqual(now, [undefined, 0, 1, 2, 3]);
    });

    it('says that it is gone, and comes back', async () => {
      const file = await open(jsonl(row(1)));
      await file.whenRead();
      rmSync(file.path);
      await file.refresh();
      assert.match(file.failure ?? '', /no such file/);
      writeFileSync(file.path, jsonl(row(2)));
      await file.refresh();
      assert.deepEqual([ids(file), file.failure], [[2], null]);
    });

    it('keeps its rows where new options do not fit', async () => {
      const file = await open(jsonl(row(1, { other: 'It is 5.' })));
      await assert.rejects(file.reconfigure({ fields: { response: 'absent' } }));
      assert.equal((await file.records([0]))[0]!.response, '1 + 1 = 2.');
      await file.reconfigure({ fields: { response: 'other' } });
      assert.equal((await file.records([0]))[0]!.response, 'It is 5.');
    });
  });

  describe('that is exported', () => {
    it('keeps whole records as they are', async () => {
      const rows = [row(1), row(2, { extra: { kept: 'a\n b' } })];
      const file = await open(JSON.stringify(rows, null, 2));
      await file.whenRead();
      await exportRows(file, [1], `${file.path}.out`);
      assert.deepEqual(JSON.parse(readFileSync(`${file.path}.out`, 'utf8')), rows[1]);
    });

    for (const modulus of [7, 'none'] as const)
      it(`takes along the modulus ${modulus}, which the record does not state`, async () => {
        const problem = "The number of each Zoo's Pond equals 20. How many Pond does Zoo have?";
        const file = await open(jsonl({ id: 1, problem }), { modulus });
        await file.whenRead();
        await exportRows(file, [0], `${file.path}.out`);
        assert.deepEqual((await readPath(`${file.path}.out`)).records, [
          modulus === 'none' ? { id: 1, problem, fallbackModulus: modulus } : { id: 1, problem, modulus },
        ]);
      });

    it('writes one sample of several as a record of its own', async () => {
      const file = await open(jsonl(row(1, { response: ['a', 'b'] })));
      await file.whenRead();
      await exportRows(file, [1], `${file.path}.out`);
      assert.deepEqual((await readPath(`${file.path}.out`)).records, [row(1, { response: 'b' })]);
    });

    it('writes nothing if it has changed', async () => {
      const file = await open(jsonl(row(1), row(2)));
      await file.whenRead();
      writeFileSync(file.path, jsonl(row(3)));
      await assert.rejects(exportRows(file, [0], `${file.path}.out`), /changed/);
      assert.equal(existsSync(`${file.path}.out`), false);
    });
  });

  it('stops its workers when it is closed, and releases whoever was waiting', async () => {
    const bulk = new WorkerPool({ size: 1, script });
    const file = await open(toJsonl(simulateSweep([12], 200)), {}, bulk);
    const waiting = file.whenRead();
    file.close();
    await waiting;
    assert.ok(file.rows.length < 600);
    await assert.rejects(bulk.run('previewFields', file.path), /closed/);
  });
});
