import type { JSX } from 'preact';
import { formatValue } from '../../src/report/format';
import { cellsOf, type CellKind } from '../../src/report/strip';
import type { Summary } from '../../src/report/summary';

const HEIGHT = 14;
/** Steps do not grow wider than they are in a strip of this many. */
const FEWEST_CELLS = 20;

/** Height repeats what colour says, for readers who cannot tell the colours apart. */
const LOOKS: Record<CellKind, { height: number; colour: string; opacity?: number }> = {
  wrong: { height: HEIGHT, colour: 'wrong' },
  suspect: { height: 12.5, colour: 'inferred' },
  inherited: { height: 11, colour: 'inherited', opacity: 0.6 },
  necessary: { height: 8, colour: 'necessary' },
  repeat: { height: 5, colour: 'repeat' },
  redundant: { height: 2.5, colour: 'redundant' },
  unknown: { height: 2, colour: 'muted' },
  loop: { height: 11, colour: 'loop' },
  detour: { height: 8, colour: 'detour' },
  check: { height: 5, colour: 'check' },
  work: { height: 2.5, colour: 'faint' },
};

/** The trace from start to end, squeezed to the column's width: its steps apart, or its passages as one band. */
export function StripCell({ trace }: { trace: Summary }): JSX.Element {
  const cells = cellsOf(trace.strip);
  const ofSteps = trace.necessary !== null;
  const width = ofSteps ? Math.max(FEWEST_CELLS, cells.length) : Math.max(1, cells.length);
  const rightAt = ofSteps || trace.afterRight === null ? null : (1 - trace.afterRight) * width;
  return (
    <svg class="strip" viewBox={`0 0 ${width} ${HEIGHT}`} preserveAspectRatio="none" role="img">
      <title>{ofSteps ? describeSteps(trace) : describePassages(trace)}</title>
      {cells.map((kind, index) => {
        const { height, colour, opacity } = LOOKS[kind];
        return (
          <rect
            x={index}
            y={HEIGHT - height}
            width={ofSteps ? 0.75 : 1}
            height={height}
            shape-rendering={ofSteps ? 'auto' : 'crispEdges'}
            style={{ fill: `var(--${colour})`, opacity }}
          />
        );
      })}
      {rightAt !== null && <path class="first-right" d={`M${rightAt} 0v${HEIGHT}`} />}
    </svg>
  );
}

function describeSteps({ necessary, repeat, redundant }: Summary): string {
  return `${necessary} necessary, ${repeat} repeated, ${redundant} redundant`;
}

function describePassages({ length, checkLength, detourLength, loopLength, afterRight }: Summary): string {
  const shares = Object.entries({ checks: checkLength, detours: detourLength, loops: loopLength })
    .filter(([, characters]) => characters > 0)
    .map(([kind, characters]) => `${formatValue(characters / length, 'share')} ${kind}`);
  const right = afterRight === null ? '' : `. Right answer at ${formatValue(1 - afterRight, 'share')}`;
  return (shares.join(', ') || 'No checks, detours or loops') + right;
}
