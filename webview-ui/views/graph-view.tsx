import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { bookmarkOf, nameOf, type TraceRow } from '../../src/report/dataset';
import { formatCount } from '../../src/report/format';
import type { NodeState } from '../../src/report/graph-picture';
import { IconButton } from '../controls/icon-button';
import { Message } from '../controls/message';
import { choicesOf } from '../controls/select';
import { Switch } from '../controls/switch';
import { GraphDrawing } from '../graph/graph-drawing';
import { STATE_LABELS } from '../graph/parameter-mark';
import { StructureDrawing } from '../graph/structure-drawing';
import type { Browser } from '../state/use-browser';
import type { Preview } from '../state/use-preview';
import { useReply } from '../state/use-reply';
import { OutcomeCell, shortNameOf } from '../table/cells';

/** Layout time grows faster than the graph, and would freeze the page. */
const MOST_NODES = 400;

/** The legend always lists these, and any other state only where the drawing has it. */
const USUAL: NodeState[] = ['necessary', 'wrong', 'inherited', 'missing', 'redundant'];

/** The selected trace's graphs, under its name. */
export function GraphView({ browser, preview }: { browser: Browser; preview: Preview }): JSX.Element {
  const row = browser.selected;
  if (!row) return <Message>Select a trace to see its dependency graph.</Message>;
  return (
    <div class="graph-view">
      <GraphTitle browser={browser} row={row} />
      <Graphs browser={browser} preview={preview} row={row} />
    </div>
  );
}

function GraphTitle({ browser, row }: { browser: Browser; row: TraceRow }) {
  const { state, update, dataset, rows } = browser;
  const { pair } = state;
  const side = useMemo(() => pair?.find((one) => dataset.find(one) === row), [pair, row, rows]);
  const { summary, series } = row;
  return (
    <div class="toolbar graph-title">
      {pair && side && (
        <Switch
          label="Side of the pair"
          value={side}
          choices={[
            [pair[0], 'A'],
            [pair[1], 'B'],
          ]}
          onChange={(selected) => update({ selected })}
        />
      )}
      <h2 title={`${nameOf(row)} · ${series.label}`}>
        {shortNameOf(row, browser)}
        {summary.attempted && <span class="muted"> · {series.shortLabel}</span>}
      </h2>
      <OutcomeCell trace={summary} />
    </div>
  );
}

function Graphs({ browser, preview, row }: { browser: Browser; preview: Preview; row: TraceRow }) {
  const { host, state, update } = browser;
  const { showUnused, showStructure, fitGraph } = state;
  const at = bookmarkOf(row);
  const reply = useReply(JSON.stringify(at), row.summary, () => host.call('graph', at));
  const picture = reply?.value;
  const { nodes: all, layers } = picture && 'nodes' in picture ? picture : { nodes: [], layers: [] };
  const nodes = useMemo(() => all.filter(({ state }) => showUnused || state !== 'unused'), [picture, showUnused]);

  const reason = reply?.error ?? (picture && 'reason' in picture && picture.reason);
  if (reason) return <Message>{reason}</Message>;
  const hasStructure = layers.length > 0 && all.length <= MOST_NODES;
  const reveal = (step: number) => preview.show(row, { step });

  return (
    <>
      <div class="toolbar">
        <ul class="legend" aria-label="Legend">
          {choicesOf(STATE_LABELS)
            .filter(([state]) => USUAL.includes(state) || nodes.some((node) => node.state === state))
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
    </>
  );
}
