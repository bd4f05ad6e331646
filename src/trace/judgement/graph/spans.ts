import type { Step } from '../../analysis';
import type { Entry } from './entries';

export interface Judged {
  entry: Entry;
  step: Step;
  /** Its part had not yet given the parameter this value. */
  isNew: boolean;
}

/** Puts the steps in reading order, and trims them so that none overlaps another. */
export function laidOut(judged: Judged[]): Judged[] {
  const laid: Judged[] = [];
  for (let from = 0, to = 1; from < judged.length; from = to++) {
    const { claim, part } = judged[from]!.entry;
    while (claim && judged[to]?.entry.claim?.end === claim.end && judged[to]!.entry.part === part) to++;
    for (const next of to - from > 1 ? sharingValue(judged.slice(from, to)) : [judged[from]!]) {
      const { step, entry } = next;
      // A value that is repeated inside a formula belongs to that formula's step.
      const isInside = (inner?: Judged) =>
        inner && !inner.isNew && inner.step.part === step.part && inner.step.start >= (entry.claim?.start ?? step.end);
      while (isInside(laid.at(-1))) laid.pop();
      const last = laid.at(-1)?.step;
      if (last?.part === step.part && last.end > step.start) {
        // A name between two values goes to the later one only if it needs it.
        const lastCore = laid.at(-1)!.entry.claim?.end ?? last.end;
        if (last.end > (entry.claim?.start ?? step.start)) last.end = Math.min(last.end, lastCore);
        step.start = Math.max(step.start, last.end);
      }
      if (step.start < step.end) laid.push(next);
    }
  }
  return laid;
}

/** In "A = B = 3" the last name that is news takes the value, and any other that is news takes only itself. */
function sharingValue(group: Judged[]): Judged[] {
  const placeOf = ({ entry: { claim } }: Judged) => claim!.head?.start ?? claim!.start;
  const inOrder = group.toSorted((a, b) => placeOf(a) - placeOf(b));
  const news = inOrder.filter(({ isNew }) => isNew);
  const kept = news.length > 0 ? news : inOrder.slice(0, 1);
  kept[0]!.step.start = Math.min(...group.map(({ step }) => step.start));
  kept.at(-1)!.step.end = Math.max(...group.map(({ step }) => step.end));
  kept.forEach(({ step, entry }, at) => {
    if (at > 0) step.start = Math.min(placeOf(kept[at]!), entry.claim!.start);
    if (at < kept.length - 1) step.end = entry.claim!.head?.end ?? step.end;
  });
  return kept;
}
