import { mapPacked } from '../../problem/lists';
import type { Passage, PassageKind } from '../analysis';
import type { PartText } from '../parts';
import { loopsIn } from './loops';
import type { Stretch } from './stretches';

/**
 * Divides a part into passages that cover it. Before `reached`, the offset at which the final answer first stands, the
 * text is work unless it says otherwise, and a check ends at `progress`, the offsets of steps that give a needed quantity
 * a new value. After it, whatever follows a doubt or a check is checking.
 */
export function passagesOf(
  { name: part, text: { length }, cutOff }: PartText,
  stretches: Stretch[],
  reached: number,
  progress: number[],
): Passage[] {
  const kinds = kindsOf(stretches, reached, progress);
  for (const run of loopsIn(stretches, cutOff, progress)) kinds.fill('loop', ...run);
  const passages: Passage[] = [];
  kinds.forEach((kind, at) => {
    const last = passages.at(-1);
    if (last?.kind === kind) return;
    const start = last ? stretches[at]!.start : 0;
    if (last) last.end = start;
    passages.push({ part, start, end: length, kind });
  });
  return passages.length > 0 ? passages : [{ part, start: 0, end: length, kind: 'work' }];
}

function kindsOf(stretches: Stretch[], reached: number, progress: number[]): PassageKind[] {
  let usual: PassageKind = 'work';
  let kind: PassageKind = 'work';
  let announcedAt = -2;
  let next = 0;
  return mapPacked(stretches, ({ start, end, opensParagraph, turn }, at) => {
    const isAfter = start >= reached;
    // A paragraph that only announces a check is followed by the check itself.
    if (opensParagraph && at - announcedAt > 1) kind = usual;
    for (; next < progress.length && progress[next]! <= end; next++) if (!isAfter && kind === 'check') kind = usual;
    if (turn === 'write-up') {
      kind = usual = 'work';
      reached = Infinity;
    } else if (turn && isAfter) {
      kind = turn === 'detour' || (turn === 'doubt' && kind === 'detour') ? 'detour' : 'check';
      usual = 'check';
    } else if (turn === 'check' || turn === 'detour') kind = turn;
    if (turn && turn !== 'doubt') announcedAt = at;
    return kind;
  });
}
