import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { type LabelledTrace, labelledTraces, readJsonLines } from '../../test/support/labelled-traces';
import { root } from '../project';

interface CorpusRow extends Omit<LabelledTrace, 'labels'> {
  expect: Pick<LabelledTrace['labels'], 'firstError' | 'answer'> & {
    claims: { parameter: string; value: number; optional: boolean }[];
  };
}

const CORPUS = join(root, '../shared/corpus');

/** Our own tuning traces and, where it is at hand, the part of the corpus that is not set aside for scoring. */
export function tuningTraces(): LabelledTrace[] {
  const files = ['steps.jsonl', 'styles.jsonl'].map((name) => join(CORPUS, name)).filter(existsSync);
  const rows = files.flatMap((file) => readJsonLines<CorpusRow>(file)).filter(({ id }) => crc32(id) % 3 !== 0);
  return [...labelledTraces('tuning'), ...rows.map(fromCorpus)];
}

function fromCorpus({ expect: { claims, firstError, answer }, ...record }: CorpusRow): LabelledTrace {
  const pairs = (optional: boolean) =>
    claims
      .filter((claim) => claim.optional === optional)
      .map(({ parameter, value }): [string, number] => [parameter, value]);
  // The corpus numbers its traces by the ten, a style to each.
  return {
    ...record,
    style: record.id.slice(0, -1),
    labels: { steps: pairs(false), optional: pairs(true), firstError, answer },
  };
}
