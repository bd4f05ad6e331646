import assert from 'node:assert/strict';
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { parseLines } from '../../../src/records/containers/stream-lines';
import { LARGEST_RECORD } from '../../../src/records/limits';
import { CLI } from '../../support/terminal';

const SAMPLE = join(__dirname, '../../../media/samples/cot-lens-examples.jsonl');

const problem = 'A = 2, B = A + 3, C = 7, what is the value of B?';
const record = { id: 'sum', modulus: 10, problem, response: 'A = 2.\nB = A + 3 = 5.\nThe answer is 5.' };
const LINE = JSON.stringify(record);

function cotlens(input: string | Buffer, ...args: string[]) {
  return spawnSync(process.execPath, [CLI, 'analyze', ...args], { input, encoding: 'utf8', maxBuffer: Infinity });
}

function pipe(input: string | Buffer, ...args: string[]) {
  const { stdout, stderr, status } = cotlens(input, '-', '--json', ...args);
  const lines = stdout.split('\n').slice(0, -1);
  return { answers: lines.map((line) => JSON.parse(line)), stderr, status };
}

describe('cotlens analyze - --json', () => {
  let running: ChildProcess | undefined;
  afterEach(() => running?.kill());

  function start() {
    const child = spawn(process.execPath, [CLI, 'analyze', '-', '--json']);
    running = child;
    child.stdin.on('error', () => undefined);
    return child;
  }

  it('answers each line while the input is still open', async () => {
    const child = start();
    const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
    async function ask(line: string) {
      child.stdin.write(`${line}\n`);
      return JSON.parse((await answers.next()).value);
    }
    assert.equal((await ask(LINE)).reward, 1);
    assert.deepEqual(await ask('oops'), { line: 2, error: 'The text is not a JSON object.', reward: null });
    const long = await ask(JSON.stringify({ ...record, reasoning: 'Let me think. '.repeat(10_000) }));
    assert.deepEqual([long.line, long.reward], [3, 1]);
    child.stdin.end();
    assert.deepEqual(await once(child, 'close'), [1, null]);
  });

  it('prints what it prints for the same file', () => {
    const piped = cotlens(readFileSync(SAMPLE), '-', '--json');
    assert.deepEqual([piped.status, piped.stderr], [0, '']);
    assert.equal(piped.stdout, cotlens('', SAMPLE, '--json').stdout);
  });

  it('gives one line for each line, whatever it is', () => {
    const lines = [`\ufeff${LINE}\r`, '', ' \r', '{"problem": "1', '[1]', '{"a": 1}', LINE, LINE];
    const { answers, stderr, status } = pipe(Buffer.concat([Buffer.from([0xe9, 10]), Buffer.from(lines.join('\n'))]));
    assert.deepEqual(
      answers.map(({ line, reward, error }) => [line, reward ?? error]),
      [
        [1, 'The text is not UTF-8, or is cut off. Save the file as UTF-8.'],
        [2, 1],
        [3, 'The line is blank.'],
        [4, 'The line is blank.'],
        [5, 'The record is cut off.'],
        [6, 'The text is not a JSON object.'],
        [7, 'The record has no problem or response.'],
        [8, 1],
        [9, 1],
      ],
    );
    assert.deepEqual(
      [status, stderr],
      [1, 'Standard input: 4 lines could not be read as a record. The "error" of each says why.\n'],
    );
  });

  it('lists the samples of a record that has several', () => {
    const { answers } = pipe(JSON.stringify({ ...record, response: [record.response, 'The answer is 5.'] }));
    assert.equal(answers.length, 1);
    assert.deepEqual(
      answers[0].samples.map(({ sample, reward }: Record<string, number>) => [sample, reward]),
      [
        [0, 1],
        [1, 0],
      ],
    );
  });

  it('reads each line by itself, in its own format', () => {
    const harness = { doc_id: 3, doc_hash: 'a', doc: { question: '1 + 1?' }, target: '2', resps: [['It is 2.']] };
    const thinker = { ...record, model: 'm', response: `Hmm.</think>${record.response}` };
    const others = [harness, harness, { problem, model: 'm', response: 'A = 2. So it is 5.' }];
    const alone = others.map((other) => pipe(JSON.stringify(other)).answers[0]);
    const { answers } = pipe([...Array(120).fill(thinker), ...others].map((each) => JSON.stringify(each)).join('\n'));
    assert.deepEqual(
      answers.slice(120).map((answer) => ({ ...answer, line: 1 })),
      alone,
    );
    assert.deepEqual([alone[0].id, alone[0].outcome], [3, 'correct']);
  });

  it('takes --modulus and --field, and says once that a modulus is lacking', () => {
    const stores = "The number of each Elm's Aldi is 7. The number of each Elm's Lidl is 5 more than each Elm's Aldi.";
    const mine = { q: `${stores} How many Lidl does Elm have?`, out: "Elm's Aldi = 7. Elm's Lidl = 5 + 7 = 2." };
    const input = `${JSON.stringify(mine)}\n`.repeat(2);
    const fields = ['--field', 'problem=q', '--field', 'response=out'];
    assert.equal(pipe(input, ...fields, '--modulus', '10').answers[1].reward, 1);
    const { answers, stderr } = pipe(input, ...fields);
    assert.equal(answers[1].reward, null);
    assert.match(stderr, /^Standard input: Some problems need a modulus.*\n$/);
  });

  it('is content with no input, and refuses options that would drop lines or need a file', () => {
    assert.deepEqual(pipe(''), { answers: [], stderr: '', status: 0 });
    for (const option of ['--id=sum', '--line=1', '--conflicts', '--join=other.jsonl']) {
      const { answers, status } = pipe(LINE, option);
      assert.deepEqual([answers, status], [[], 2]);
    }
  });

  it('ends quietly when its reader goes, though the input is still open', async () => {
    const child = start();
    const stderr = text(child.stderr);
    child.stdout.destroy();
    await once(child.stdout, 'close');
    child.stdin.write(`${LINE}\n`);
    assert.deepEqual(await once(child, 'exit'), [0, null]);
    assert.equal(await stderr, '');
  });

  it('shows traces to a person without --json', () => {
    const { stdout, stderr, status } = cotlens(`${LINE}\noops\n\n${LINE}\n`, '-');
    assert.equal(stdout.match(/\[● B = A \+ 3 = 5\]/g)?.length, 2);
    assert.equal(stdout.match(/↻ repeat/g)?.length, 1);
    assert.deepEqual([status, stderr], [1, 'Standard input: Line 2 was skipped. The text is not a JSON object.\n']);
  });
});

describe('the lines of a stream', () => {
  async function parsed(chunks: Iterable<Buffer>) {
    const found = [];
    for await (const line of parseLines(Readable.from(chunks)))
      found.push(line && ('object' in line ? line.object : line));
    return found;
  }

  it('are the same wherever its chunks end', async () => {
    const objects = [{ a: 'é≡😀' }, null, { b: 'x\ny' }];
    const bytes = Buffer.from(objects.map((object) => (object ? JSON.stringify(object) : '')).join('\r\n'));
    const property = fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
      const ends = [0, ...cuts.toSorted((a, b) => a - b), bytes.length];
      assert.deepEqual(await parsed(ends.slice(1).map((end, at) => bytes.subarray(ends[at], end))), objects);
    });
    await fc.assert(property, { seed: 1 });
  });

  it('go on after one that is over the limit', async () => {
    const sixteenth = Buffer.alloc(LARGEST_RECORD / 16, 'x');
    assert.deepEqual(await parsed([...Array(17).fill(sixteenth), Buffer.from('\n{"a":1}\n')]), [
      { reason: 'The record is larger than the limit of 64 MB.' },
      { a: 1 },
    ]);
  });

  it('are taken no faster than they are used', async () => {
    let taken = 0;
    async function* endless() {
      for (;;) yield Buffer.from(`{"a":${++taken}}\n`);
    }
    const lines = parseLines(endless());
    await lines.next();
    await lines.next();
    assert.equal(taken, 2);
  });
});
