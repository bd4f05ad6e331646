import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { ValueSplitter } from '../../../src/records/containers/value-splitter';
import { DEEPEST_NESTING, LARGEST_RECORD, MEGABYTE, MOST_OBJECTS_IN_A_RECORD } from '../../../src/records/limits';
import { UnreadableFile } from '../../../src/records/source';
import { jsonl, read, readPath, write, zip } from '../results/files';

const rows = [1, 2, 3].map((id) => ({ id, problem: `Café {${id}] "×"\\`, response: `NaN, or\n${id}` }));
const clean = jsonl(...rows);
const pretty = (value: unknown, indent = 2): string => JSON.stringify(value, null, indent);

describe('a file as people save it', () => {
  const variants: Record<string, string> = {
    'a byte order mark': `\ufeff${clean}`,
    'a byte order mark on each line': clean.replace(/^\{/gm, '\ufeff{'),
    CRLF: clean.replaceAll('\n', '\r\n'),
    'blank lines': `\n \r\n${clean.replaceAll('\n', '\n\t\n')}`,
    'no final newline': clean.trimEnd(),
    'a comma after each line': clean.replaceAll('\n', ',\n'),
    'no line breaks': clean.replaceAll('\n', ''),
    "Python's NaN": clean.replaceAll('}\n', ', "score": NaN, "op": -Infinity}\n'),
    'an array': JSON.stringify(rows),
    'a pretty array from Windows': `\ufeff${pretty(rows).replaceAll('\n', '\r\n')}`,
    'arrays appended to one another': jsonl(rows.slice(0, 2), rows.slice(2)),
    'pretty-printed records': rows.map((row) => pretty(row)).join('\n'),
    'pretty-printed records with no indent': rows
      .map((row) => pretty({ ...row, notes: [{}] }).replace(/^ +/gm, ''))
      .join('\n'),
    'a list inside an object': pretty({ date: 'today', results: rows, totals: [{ n: 3 }] }),
    'an object of numbered records': pretty({ ...rows }),
  };
  for (const [variant, text] of Object.entries(variants)) {
    it(`reads the same with ${variant}`, async () => {
      const { records, unreadable } = await read(text);
      assert.deepEqual({ records, unreadable }, { records: rows, unreadable: [] });
    });
  }

  it('finds a NaN beside a string of five million quotes', async () => {
    const response = '"'.repeat(5e6);
    const { records } = await read(`{"problem": "p", "op": NaN, "response": ${JSON.stringify(response)}}`);
    assert.ok(records[0]?.response === response);
  });

  it('takes a lone record with a list of samples for one record', async () => {
    const { records } = await read(pretty({ problem: 'p', outputs: [{ text: 'a' }, { text: 'b' }] }));
    assert.deepEqual(
      records,
      ['a', 'b'].map((response) => ({ problem: 'p', response })),
    );
  });

  it('splits an array at the same places wherever the chunks end', () => {
    const arrays = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })));
    const property = fc.property(arrays, fc.nat(4), fc.integer({ min: 1, max: 40 }), (values, indent, size) => {
      const bytes = Buffer.from(pretty(values, indent));
      const splitter = new ValueSplitter(1, 0);
      const entries = [];
      for (let at = 0; at < bytes.length; at += size) entries.push(...splitter.push(bytes.subarray(at, at + size), at));
      const found = entries.map(({ start, end }) => JSON.parse(bytes.toString('utf8', start, end)));
      assert.equal(JSON.stringify(found), JSON.stringify(values));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('damage', () => {
  const [first, second, third] = rows.map((row) => JSON.stringify(row)) as [string, string, string];
  const damaged: Record<string, [line: string | Buffer, reason: RegExp]> = {
    'a half-written record': [second.slice(0, 25), /cut off/],
    'a record cut off after a comma': ['{"id":2,', /cut off/],
    'a log message': ['Loading checkpoint 2 of 5', /not a JSON object/],
    'a missing comma': ['{"id": 2 "problem": "p"}', /not valid JSON/],
    'too many objects': [`{"a":[${'[],'.repeat(MOST_OBJECTS_IN_A_RECORD)}0]}`, /objects and lists/],
    'a Python dict': ["{'id': 2}", /json\.dumps/],
    'a value that is no object': ['null', /not a JSON object/],
    'a record of something else': ['{"accuracy": 0.5}', /no problem or response/],
    'Windows-1252': [Buffer.from(second, 'latin1'), /not UTF-8/],
    'deep nesting': [`{"a":${'['.repeat(DEEPEST_NESTING)}${']'.repeat(DEEPEST_NESTING)}}`, /nested more than 1000/],
    'too many samples': [JSON.stringify({ problem: 'p', responses: Array(10_001).fill('') }), /10000 samples/],
  };
  for (const [name, [line, reason]] of Object.entries(damaged)) {
    it(`costs only its line, wherever that is: ${name}`, async () => {
      for (const at of [0, 1, 2]) {
        const lines = [first, third].map((text) => Buffer.from(text)).toSpliced(at, 0, Buffer.from(line));
        const { records, unreadable } = await read(Buffer.concat(lines.flatMap((bytes) => [bytes, Buffer.from('\n')])));
        assert.deepEqual(records, [rows[0], rows[2]]);
        assert.deepEqual(
          unreadable.map((skipped) => skipped.line),
          [at + 1],
        );
        assert.match(unreadable[0]!.reason, reason);
      }
    });
  }

  it('costs only its record in a pretty array', async () => {
    const { records, lines, unreadable } = await read(pretty(rows).replace('2"\n  },', ''));
    assert.deepEqual(records, [rows[0], rows[2]]);
    assert.deepEqual([lines, unreadable.map(({ line }) => line)], [[2, 11], [7]]);
  });

  it("costs only its line where a script's output comes before an array", async () => {
    const { records, unreadable } = await read(`Loading the model\n${pretty(rows)}`);
    assert.deepEqual([records, unreadable.map(({ line }) => line)], [rows, [1]]);
  });

  it('keeps the whole records of an array that is cut off', async () => {
    const { records, unreadable } = await read(JSON.stringify(rows).slice(0, -10));
    assert.deepEqual([records, unreadable.length], [rows.slice(0, 2), 1]);
  });

  it('never fails but with a message for the user', async () => {
    const texts = fc.constantFrom(clean, pretty(rows), pretty({ samples: rows }));
    const property = fc.asyncProperty(texts, fc.nat(300), fc.nat(40), fc.string(), async (text, at, length, junk) => {
      await read(text.slice(0, at) + junk + text.slice(at + length)).catch((error: Error) => {
        assert.ok(error instanceof UnreadableFile);
        assert.match(error.message, /no records that can be read|No field/);
      });
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe('a damaged archive', () => {
  it('never fails but with a message for the user', async () => {
    const sample = { id: 1, epoch: 1, input: 'p', output: { choices: [{ text: 'r' }] } };
    const archive = zip(['header.json', {}], ['samples/1_epoch_1.json', sample], ['samples/2_epoch_1.json', sample]);
    const property = fc.asyncProperty(fc.nat(archive.length - 1), fc.nat(255), async (at, byte) => {
      await read(Buffer.from(archive).fill(byte, at, at + 1)).catch((error: Error) => {
        assert.match(error.message, /ZIP archive|no records that can be read|is the limit/);
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('a file that cannot be read', () => {
  const header: [string, object] = ['header.json', {}];
  const huge = { method: 8, packed: deflateRawSync(''), size: 60 * MEGABYTE, MOST_OBJECTS_IN_A_RECORD };
  const refused: Record<string, [content: string | Buffer, message: RegExp]> = {
    'UTF-16': [Buffer.from(`\ufeff${clean}`, 'utf16le'), /UTF-16.*Save it as UTF-8/],
    'UTF-16 with no mark': [Buffer.from(clean, 'utf16le').swap16(), /UTF-16/],
    Parquet: ['PAR1\x15\x04', /half-written Parquet/],
    'an LFS pointer': ['version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
    'settings, not results': [pretty({ name: 'x', version: 1 }), /may hold no results/],
    "pandas's columns": [JSON.stringify({ problem: { 0: 'p' }, response: { 0: 'r' } }), /orient="records"/],
    'another kind of archive': [zip(['results.jsonl', {}]), /not an Inspect log/],
    'half an archive': [zip(header).subarray(0, 50), /damaged or half-written/],
    'an archive that expands too far': [
      zip(header, ...Array.from({ length: 20 }, (_, id): [string, object] => [`samples/${id}_epoch_1.json`, huge])),
      /expands to more than 1024 MB/,
    ],
  };
  for (const [name, [content, message]] of Object.entries(refused)) {
    it(`names the cause: ${name}`, () => assert.rejects(read(content), message));
  }

  it('says that it is missing, or a folder', async () => {
    const path = write({ 'a.jsonl': clean });
    await assert.rejects(readPath(`${path}x`), /Cannot read a\.jsonlx\. There is no such file/);
    await assert.rejects(readPath(dirname(path)), /It is a folder/);
  });

  it('skips a record past the size limit', async () => {
    const { records, unreadable } = await read(
      Buffer.concat([Buffer.from(clean), Buffer.alloc(LARGEST_RECORD + 1, 'x')]),
    );
    assert.deepEqual(records, rows);
    assert.deepEqual(unreadable, [{ line: 4, reason: 'The record is larger than the limit of 64 MB.' }]);
  });

  it('does not expand a sample past the size that it declares', async () => {
    const liar = { method: 8, packed: deflateRawSync(Buffer.alloc(MEGABYTE)), size: 100 };
    await assert.rejects(
      read(zip(header, ['samples/1_epoch_1.json', liar])),
      /sample 1: The compressed sample is damaged/,
    );
  });
});
