import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { App } from '../app';
import { connectToPage, type Shown } from './report-host';
import { TracePane } from './trace-pane';

/** The HTML report: the same browser, with panes of its own where the editor would show traces. */
export function ReportPage(): JSX.Element {
  const [shown, setShown] = useState<Shown[]>([]);
  const app = useMemo(() => <App host={connectToPage(setShown)} />, []);
  return (
    <>
      {app}
      <div class="trace-panes">
        {shown.map((one) => (
          <TracePane shown={one} />
        ))}
      </div>
    </>
  );
}
