import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Feature, FORM, NAMES, PARAMETER, READING } from '../../src/trace/attribution/features';
import { blameCases, formatFigures, scoreTraces } from '../../test/support/labelled-traces';
import { root } from '../project';
import { tuningTraces } from './examples';
import GUESSES from './priors.json';
import { train } from './train';

// Fits the attribution's weights, starting from the guesses in priors.json, and writes them into features.ts.
// It first prints how fits do on the styles that were held out of them.

const FOLDS = 3;
const TABLE = join(root, 'src/trace/attribution/features.ts');

/** In the order of the source file. */
const priors = new Map<Feature, number>();
const guesses = GUESSES as unknown as Record<string, number & Record<string, number>>;
for (const [place, row] of Object.entries(NAMES))
  for (const [relation, feature] of Object.entries(row)) priors.set(feature, guesses[place]?.[relation] ?? 0);
for (const [name, feature] of Object.entries({ ...FORM, ...PARAMETER, ...READING }))
  priors.set(feature, guesses[name] ?? 0);

const traces = tuningTraces();
const styles = [...new Set(traces.map(({ style, id }) => style ?? id))];
for (let fold = 0; fold < FOLDS; fold++) {
  const heldOut = traces.filter(({ style, id }) => styles.indexOf(style ?? id) % FOLDS === fold);
  train(
    traces.filter((trace) => !heldOut.includes(trace)),
    priors,
  );
  const { firstError, noFalseBlame } = scoreTraces(heldOut.flatMap((trace) => [...blameCases(trace)]));
  console.log(`${heldOut.length} traces held out: ${formatFigures(scoreTraces(heldOut))}`);
  console.log(`  with a rule changed: ${formatFigures({ firstError, noFalseBlame })}`);
}

train(traces, priors);
const weights = [...priors.keys()].map(({ weight }) => weight);
const fitted = readFileSync(TABLE, 'utf8').replace(/(?<=^ +\w+: |[{,] \w+: )-?\d+(?:\.\d+)?(?=,| \})/gm, () =>
  String(weights.shift()),
);
if (weights.length > 0 || fitted.includes('undefined'))
  throw new Error('features.ts does not list one number for each feature.');
writeFileSync(TABLE, fitted);
console.log(`Fitted ${priors.size} weights to ${traces.length} traces in ${styles.length} styles.`);
