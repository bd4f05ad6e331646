import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { stepLabelsOf, type StepLabels } from '../../../src/export/step-labels';
import { exportStepwise } from '../../../src/export/stepwise';
import { exportTasks } from '../../../src/export/tasks';
import { ResultsFile } from '../../../src/results/results-file';
import { tasks } from '../../../src/results/tasks';
import { onThisThread } from '../../../src/results/workers/workers';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';
import { formatFigures, labelledTraces, pairOf, pairsOf } from '../../support/labelled-traces';
import { Terminal } from '../../support/terminal';
import { jsonl, listed, write } from '../results/files';
import { STORES } from '../trace/check';

const labelsOf = (record: TraceRecord) => stepLabelsOf(record, analyze(record));

/** Takes a response with ✓ or ✗ after each completion, and expects just those back. */
function check(marked: string) {
  const { prompt, completions, labels } = labelsOf({ ...STORES, response: marked.replace(/[✓✗]/g, '') }) as StepLabels;
  assert.equal(prompt, `${STORES.problem}\n\nAll arithmetic is modulo ${STORES.modulus}.`);
  assert.equal(completions.map((completion, at) => completion + (labels[at] ? '✓' : '✗')).join(''), marked);
}

const START = "Elm Park's Aldi = 3.\n✓Aldi's Green Tea = 2 * 3 = 6.\n✓";
const SOUND = `${START}Aldi's Jam = 8 + 6 = 4.\n✓Aldi's Product = 6 + 4 = 0.\n✓Elm Park's Lidl = 1 + 0 = 1.\n\n✓`;
const plain = (marked: string) => marked.replaceAll('✓', '');

describe('step labels', () => {
  it('cut a trace after each step, and label the answer too', () => {
    check(`Let us begin. ${SOUND}The answer is 1. I hope that helps!✓`);
  });

  it('are false for a wrong step and for what inherits from it, and true for a redundant one', () => {
    check(
      `${START}Aldi's Jam = 8 + 6 = 5.\n✗Oak Hill's Aldi = 7.\n✓Aldi's Product = 6 + 5 = 1.\n✗` +
        "Elm Park's Lidl = 1 + 1 = 2.\n✗The answer is 2.✗",
    );
  });

  it('are false for an answer that is not reduced', () => check(`${SOUND}The answer is 11.✗`));

  it('part two steps of one sentence', () => check("Elm Park's Aldi = 3, ✓so Aldi's Green Tea = 2 * 3 = 6.✓"));

  it('keep the tags around thinking', () =>
    check(`<think>\n${SOUND.replace(/\s+✓$/, '✓')}\n</think>\n\nThe answer is 1.✓`));

  it('cover reasoning that has its own field, and then the response', () => {
    const [reasoning, response] = [plain(SOUND), "Elm Park's Lidl = 1. The answer is 1."];
    const { completions } = labelsOf({ ...STORES, reasoning, response }) as StepLabels;
    assert.equal(completions.join(''), reasoning + response);
    assert.deepEqual(completions.slice(-2), ["Elm Park's Lidl = 1. ", 'The answer is 1.']);
  });

  it('are not given where the reading is not sure', () => {
    const why = (response: string) => labelsOf({ ...STORES, response });
    assert.equal(labelsOf({ problem: 'What is 1 + 1?', response: '1 + 1 = 2' }), 'noGraph');
    assert.equal(labelsOf({ problem: STORES.problem, response: plain(SOUND) }), 'noModulus');
    assert.equal(why('I cannot say.'), 'noSteps');
    assert.equal(why(`${plain(START)}Aldi's Jam is the obvious thing.\nAldi's Product = 6 + 4 = 0.`), 'unsure');
    assert.equal(why(`${plain(SOUND)}u = 1 + 1 = 2\nv = 2 + 2 = 4\nw = 3 + 3 = 6\nThe answer is 1.`), 'unsure');
  });

  it('agree with the labels of model-written traces', () => {
    const traces = labelledTraces('tuning');
    let [written, exact] = [0, 0];
    for (const trace of traces) {
      const analysis = analyze(trace);
      const row = stepLabelsOf(trace, analysis);
      if (typeof row === 'string') continue;
      written++;
      assert.equal(row.completions.join(''), trace.response);
      assert.equal(row.labels.length, row.completions.length);
      assert.ok(row.completions.every(Boolean), trace.id);

      const truths = new Set(analysis.graph!.parameters.map(({ name, residue }) => pairOf(name, residue, trace)));
      const marked = analysis.steps.flatMap(({ parameter, value, check }) =>
        check === 'right' ? [] : pairOf(parameter!.name, value, trace),
      );
      const [required, optional] = [pairsOf(trace, 'steps'), pairsOf(trace, 'optional')];
      const hasAll = [...required].every((pair) => truths.has(pair) || marked.includes(pair));
      if (hasAll && marked.every((pair) => required.has(pair) || optional.has(pair))) exact++;
    }
    const figures = { written: written / traces.length, exact: exact / written };
    console.log(`      ${formatFigures(figures)}`);
    assert.ok(figures.written > 0.7 && figures.exact > 0.97);
  });
});

describe('an export of step labels', () => {
  it('puts the chosen rows of several files into one', async () => {
    const [short, sound] = [START, SOUND].map((marked) => ({ ...STORES, response: plain(marked) }));
    const threads = { bulk: onThisThread(tasks), quick: onThisThread(tasks) };
    const open = (content: string) => ResultsFile.open(write({ 'a.jsonl': content }), {}, threads);
    const files = [await open(jsonl(short!, sound!)), await open(jsonl(STORES, short!))];
    try {
      await Promise.all(files.map((file) => file.whenRead()));
      const chosen = files.map((file, at) => ({ file, listed: listed(file, at === 0 ? [1] : [0, 1]) }));
      const path = `${files[0]!.path}.out`;
      const tally = await exportStepwise(chosen, path, onThisThread(exportTasks));
      assert.equal(readFileSync(path, 'utf8'), jsonl(...[sound!, short!].map((each) => labelsOf(each) as StepLabels)));
      assert.equal(tally.describe(), 'Labelled 2 traces, and left out 1: 1 with no steps.');
    } finally {
      for (const file of files) file.close();
    }
  });
});

describe('cotlens export --format stepwise', () => {
  let terminal: Terminal;
  beforeEach(() => (terminal = new Terminal()));
  afterEach(() => terminal.close());

  it('writes a row for each trace that it can label, and counts the rest', async () => {
    const sound = { ...STORES, response: plain(SOUND) };
    const others = jsonl({ problem: 'What is 1 + 1?', response: '2' }, STORES, STORES);
    writeFileSync(terminal.path('a.jsonl'), jsonl(sound) + others + jsonl(sound));
    const { status, stdout, stderr } = await terminal.cotlens('export a.jsonl --format stepwise');
    assert.equal(stdout, jsonl(labelsOf(sound) as StepLabels).repeat(2));
    assert.deepEqual(Object.keys(labelsOf(sound)), ['prompt', 'completions', 'labels']);
    assert.deepEqual([status, stderr], [0, 'Labelled 2 traces, and left out 3: 1 with no graph, 2 with no steps.\n']);
  });

  it('names an unreadable line, and needs its format', async () => {
    writeFileSync(terminal.path('a.jsonl'), `${jsonl({ ...STORES, response: plain(SOUND) })}oops\n`);
    const { status, stderr } = await terminal.cotlens('export a.jsonl --format stepwise');
    assert.equal(status, 1);
    assert.match(stderr, /Line 2 was skipped[^]*Labelled 1 trace, and left out 0\./);
    assert.equal((await terminal.cotlens('export a.jsonl')).status, 2);
  });
});
