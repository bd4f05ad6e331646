import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatCount } from '../../src/report/format';
import { IconButton } from '../controls/icon-button';
import { Message } from '../controls/message';
import { choicesOf } from '../controls/select';
import { GraphDrawing } from '../graph/graph-drawing';
import { STATE_LABELS } from '../graph/parameter-mark';
import { StructureDrawing } from '../graph/structure-drawing';
import type { Browser } from '../state/use-browser';
import type { Preview } from '../state/use-preview';
import { useReply } from '../state/use-reply';

/** Layout time grows faster than the graph, and would freeze the page. */
const MOST_NODES = 400;

export function GraphView({ browser, preview }: { browser: Browser; preview: Preview }): JSX.Element {
  const { host, state, update, dataset } = browser;
  const { selected, showUnused, showStructure, fitGraph } = state;
  const row = selected && dataset.rowsOf(selected.file)[selected.index];
  const reply = useReply(
    row ? JSON.stringify(selected) : null,
    row?.summary,
    async () => selected && host.call('graph', selected),
  );
  const picture = reply?.value;
  const { nodes: all, layers } = picture && 'nodes' in picture ? picture : { nodes: [], layers: [] };
  const nodes = useMemo(() => all.filter(({ state }) => showUnused || state !== 'unused'), [picture, showUnused]);

  if (!row) return <Message>Select a trace to see its dependency graph.</Message>;
  const reason = reply?.error ?? (picture && 'reason' in picture && picture.reason);
  if (reason) return <Message>{reason}</Message>;
  const hasStructure = layers.length > 0 && all.length <= MOST_NODES;
  const reveal = (step: number) => preview.show(row, { step });

  return (
    <div class="graph-view">
      <div class="toolbar">
        <ul class="legend" aria-label="Legend">
          {choicesOf(STATE_LABELS)
            .filter(([state]) => showUnused || state !== 'unused')
            .map(([state, label]) => (
              <li>
                <i class={`node-key ${state}`} />
                {label}
              </li>
            ))}
          <li>
            <i class="node-key total" />
            Total
          </li>
        </ul>
        <span class="count">
          {hasStructure && (
            <IconButton
              icon="layers"
              label="Show the structure graph"
              pressed={showStructure}
              onClick={() => update({ showStructure: !showStructure })}
            />
          )}
          <IconButton
            icon="eye"
            label="Show unused parameters"
            pressed={showUnused}
            onClick={() => update({ showUnused: !showUnused })}
          />
          <IconButton
            icon="screen-full"
            label="Fit the whole graph"
            pressed={fitGraph}
            onClick={() => update({ fitGraph: !fitGraph })}
          />
        </span>
      </div>
      {nodes.length > MOST_NODES ? (
        <Message>
          This graph has {formatCount(nodes.length)} parameters. At most {MOST_NODES} can be drawn.
        </Message>
      ) : (
        nodes.length > 0 && (
          <div class="graphs">
            <GraphDrawing nodes={nodes} fit={fitGraph} onReveal={reveal} />
            {hasStructure && showStructure && (
              <StructureDrawing layers={layers} nodes={all} fit={fitGraph} onReveal={reveal} />
            )}
          </div>
        )
      )}
    </div>
  );
}
