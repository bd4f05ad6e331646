import { ofEachTrace, type FileTrace } from '../records/read-records';
import { formatCount, plural } from '../report/format';
import { replaceFile } from '../results/replace-file';
import type { Workers } from '../results/workers/workers';
import { analyze } from '../trace/analyze';
import { toJson } from './json-lines';
import { findListed, type Chosen } from './listed-rows';
import { stepLabelsOf, type WhyLeftOut } from './step-labels';
import { whileUnchanged } from './unchanged';

export type StepwiseLine = { text: string } | { leftOut: WhyLeftOut };

const REASONS: Record<WhyLeftOut, string> = {
  noGraph: 'with no graph',
  noModulus: 'with an unknown modulus',
  noSteps: 'with no steps',
  unsure: 'whose reading is not sure',
};

/** The lines of `cotlens export --format stepwise` for some entries. */
export const stepwiseLines = ofEachTrace(({ record }: FileTrace): StepwiseLine => {
  const labels = stepLabelsOf(record, analyze(record));
  return typeof labels === 'string' ? { leftOut: labels } : { text: toJson(labels) };
});

/** Writes the step labels of some rows of each file into one file. A failure leaves the destination as it was. */
export async function exportStepwise(
  chosen: Chosen[],
  destination: string,
  workers: Workers<{ stepwiseLines: typeof stepwiseLines }>,
): Promise<StepwiseTally> {
  const files = chosen.map(({ file }) => file);
  const tally = new StepwiseTally();
  async function* lines(): AsyncGenerator<Buffer> {
    for (const { file, listed } of chosen) {
      const rows = findListed(file, listed);
      for await (const batch of file.mapRows(rows, (entries) => workers.run('stepwiseLines', file.source, entries))) {
        yield Buffer.from(tally.take(batch.map(([, line]) => line)));
      }
    }
  }
  await replaceFile(destination, whileUnchanged(files, lines()));
  return tally;
}

/** Counts what an export writes and what it leaves out. */
export class StepwiseTally {
  written = 0;
  readonly leftOut: Record<WhyLeftOut, number> = { noGraph: 0, noModulus: 0, noSteps: 0, unsure: 0 };

  /** The text to write for these lines. */
  take(lines: StepwiseLine[]): string {
    let text = '';
    for (const line of lines) {
      if ('leftOut' in line) {
        this.leftOut[line.leftOut]++;
      } else {
        this.written++;
        text += `${line.text}\n`;
      }
    }
    return text;
  }

  describe(): string {
    const counts = (Object.entries(this.leftOut) as [WhyLeftOut, number][]).filter(([, count]) => count > 0);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const reasons = counts.map(([why, count]) => `${formatCount(count)} ${REASONS[why]}`).join(', ');
    return `Labelled ${plural(this.written, 'trace')}, and left out ${formatCount(total)}${reasons && `: ${reasons}`}.`;
  }
}
