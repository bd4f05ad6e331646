import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { MARKS, type MarkKind } from '../../src/document/legend';
import { toRuns, type Run } from '../../src/document/runs';
import { Message } from '../controls/message';
import { NOT_EMBEDDED, type Shown } from './report-host';

export function TracePane({ shown }: { shown: Shown }): JSX.Element {
  const pane = useRef<HTMLElement>(null);
  const { trace, step } = shown;
  useEffect(() => {
    const revealed = pane.current?.querySelector('.revealed');
    if (revealed) revealed.scrollIntoView({ block: 'center' });
    else pane.current?.scrollTo(0, 0);
  }, [shown]);

  const draw = (run: Run) => {
    const classes = [
      ...run.kinds.map((kind) => `mark-${kind}`),
      run.isNote && 'note',
      run.isCell && 'cell',
      step !== undefined && run.step === step && 'revealed',
    ];
    return (
      <span
        class={classes.filter(Boolean).join(' ')}
        title={run.step === undefined ? undefined : trace?.hints[run.step]}
        data-symbol={symbolOf(run)}
      >
        {run.text}
      </span>
    );
  };
  return (
    <article class="trace-pane" ref={pane} tabIndex={0} aria-label="Trace">
      {trace ? toRuns(trace.document).map(draw) : <Message>{NOT_EMBEDDED}</Message>}
    </article>
  );
}

/** A step opens with the symbol of its mark, so that colour is not the only sign. */
function symbolOf({ opens, step }: Run): string | undefined {
  const kind = opens.findLast((kind): kind is MarkKind => kind in MARKS && kind !== 'answer');
  return kind && (step !== undefined || kind.endsWith('Answer')) ? MARKS[kind].symbol : undefined;
}
