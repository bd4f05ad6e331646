import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { folderOfCopies } from '../../../src/records/containers/packed/scratch';
import { ResultsFile } from '../../../src/results/results-file';
import { tasks } from '../../../src/results/tasks';
import { onThisThread } from '../../../src/results/workers/workers';
import { eventually } from '../../support/eventually';
import { jsonl, read, readPath, write } from '../results/files';

const first = { problem: 'What is 2 + 3, in "words"?', answer: 5, response: '2 + 3 = 5.\nFive; that is all.' };
const second = { problem: 'What is 1 + 1?', answer: 2, response: '2' };
const table = (delimiter = ',') => stringify([first, second], { header: true, delimiter });
const readTable = (content: string | Buffer) => readPath(write({ 'results.csv': content }));

describe('a table', () => {
  const spellings = {
    commas: table(),
    tabs: table('\t'),
    semicolons: table(';'),
    'a byte order mark': `\ufeff${table()}`,
    'a title and blank rows': `Run 3, Tuesday\n,,\n\n${table()},,\n`,
    'its header twice': [first, second].map((row) => stringify([row], { header: true })).join(''),
    gzip: gzipSync(table()),
  };
  for (const [name, content] of Object.entries(spellings)) {
    it(`reads the same with ${name}`, async () => {
      const { records, unreadable } = await readTable(content);
      assert.deepEqual([records, unreadable], [[first, second], []]);
    });
  }

  it('is known by its header under any name, and gives the line that each row starts on', async () => {
    assert.deepEqual((await read(table())).lines, [2, 4]);
  });

  it('keeps any text as it was written', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a,;"\n\r\t é') }).map((tail) => `x${tail}`);
    const property = fc.asyncProperty(
      fc.array(fc.record({ problem: text, response: text }), { minLength: 1 }),
      async (rows) => {
        const { records } = await readTable(stringify(rows, { header: true, quoted: true }));
        assert.equal(JSON.stringify(records), JSON.stringify(rows));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('takes a JSON list in a cell for samples, and asks about a Python one', async () => {
    assert.equal((await readTable('problem,response\nWhy?,"[""a"", ""b""]"\n')).records.length, 2);
    assert.equal((await readTable(`problem,response\nWhy?,"['a', 'b']"\n`)).source.unclear, 'response');
  });

  it('names a row that does not fit the header, and a quote that is never closed', async () => {
    const { records, unreadable } = await readTable(`${table()}Is 1,000 even?,yes,Yes.\nWhy?,1,"Because`);
    assert.deepEqual(records, [first, second]);
    assert.deepEqual(unreadable, [
      { line: 5, reason: 'The row has 4 cells, and the header has 3.' },
      { line: 6, reason: 'A quoted cell is never closed, so the table is read no further.' },
    ]);
  });

  it("takes neither a spreadsheet's total for a trace nor its error for a gold answer", async () => {
    const { records, unreadable } = await readTable('problem,answer,response\nWhy?,#DIV/0!,So.\nTotal,7,\n');
    assert.deepEqual(records, [{ problem: 'Why?', response: 'So.' }]);
    assert.deepEqual(unreadable, [{ line: 3, reason: 'The row sums up the others.' }]);
  });

  it('reads a row whose first column only happens to say "sum"', async () => {
    const { records, unreadable } = await readTable(
      'task,problem,response\nsum,1 + 2 = ?,3\nmean,Of 2 and 4?,3\nTotal,2,\n',
    );
    assert.deepEqual([records.length, unreadable.map(({ line }) => line)], [2, [4]]);
  });

  it('takes a row of units for no trace', async () => {
    const { records, unreadable } = await readTable('problem,response,output_tokens\n,,tokens\nWhy?,So.,3\n');
    assert.deepEqual(records, [{ problem: 'Why?', response: 'So.', tokens: 3 }]);
    assert.deepEqual(unreadable, [{ line: 2, reason: 'The row gives units.' }]);
  });

  it('reads numbers as spreadsheets and people write them', async () => {
    const header = ['problem', 'model', 'answer', 'output_tokens', 'reward'];
    for (const [delimiter, ...numbers] of [
      [',', '2400.5', '"1,203"', '0.25'],
      [', ', '2400.5', '1203', '0.25'],
      [';', '2400.5', '1203', '0.25'],
      [';', '2.400,5', '1.203', '0,25'],
      [';', '2\u00a0400,5', '1 203', '0,25'],
    ]) {
      const { records } = await readTable(
        [header, ['Why?', 'm', ...numbers]].map((row) => `${row.join(delimiter)}\n`).join(''),
      );
      assert.deepEqual(records, [{ model: 'm', problem: 'Why?', answer: 2400.5, tokens: 1203, fileReward: 0.25 }]);
    }
    await assert.rejects(readTable('problem;answer\nWhy?;2.404\n'), /"2\.404" may have a decimal mark or a thousands/);
  });

  it('is refused where a column or the text would have to be guessed', async () => {
    await assert.rejects(readTable('problem,answer,answer\nWhy?,1,2\n'), /Two of its columns are named "answer"/);
    await assert.rejects(readTable(Buffer.from('problem,answer\nCafé?,1\n', 'latin1')), /not UTF-8/);
  });
});

describe('a Parquet file', () => {
  it('gives the rows of every group, with their lists and long integers', async () => {
    const { records, lines } = await readPath(join(__dirname, '../../fixtures/sums.parquet'));
    assert.deepEqual(lines, [1, 1, 2, 2, 3, 3]);
    assert.deepEqual(records[0], { id: 1, problem: 'What is 1 + 1?', answer: 2, response: '1 + 1 = 2.' });
    assert.equal(records[5]?.id, '1152921504606846979');
  });
});

describe('a gzip file', () => {
  it('may be several that were joined', async () => {
    const joined = Buffer.concat([gzipSync(jsonl(first)), gzipSync(jsonl(second))]);
    assert.deepEqual((await read(joined)).records, [first, second]);
  });

  it('is refused where it is cut off', async () => {
    await assert.rejects(read(gzipSync(jsonl(first, second)).subarray(0, -12)), /half-written gzip/);
  });

  it('is read again when it changes, and has one copy until it is closed', async () => {
    const path = write({ 'a.jsonl.gz': gzipSync(jsonl(first)) });
    const file = await ResultsFile.open(path, {}, { bulk: onThisThread(tasks), quick: onThisThread(tasks) });
    await file.whenRead();
    writeFileSync(path, gzipSync(jsonl(second)), { flag: 'a' });
    await file.refresh();
    assert.equal((await file.records([1]))[0]!.problem, second.problem);
    assert.equal(readdirSync(folderOfCopies(path)).length, 1);
    file.close();
    await eventually(() => assert.ok(!existsSync(folderOfCopies(path))));
  });
});
