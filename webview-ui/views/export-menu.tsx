import type { JSX } from 'preact';
import { plural } from '../../src/report/format';
import { reportLines } from '../../src/report/lines';
import { Icon } from '../controls/icon-button';
import type { Browser } from '../state/use-browser';

export function ExportMenu({ browser }: { browser: Browser }): JSX.Element {
  const { host, report, grouping, listed, dataset } = browser;
  const listedByFile = () =>
    dataset.fileNames.map((_, file) => listed.filter((row) => row.file === file).map((row) => row.index));
  const item = (label: string, possible: boolean, save: () => Promise<void>) => (
    <button popovertarget="export" popovertargetaction="hide" disabled={!possible} onClick={() => void save()}>
      {label}
    </button>
  );
  const anySeries = report.series.length > 0;
  return (
    <>
      <button class="icon-button" popovertarget="export">
        Export <Icon name="chevron-down" />
      </button>
      <div id="export" class="menu" popover="auto">
        {item('Figures as CSV…', anySeries, () => host.call('saveFigures', reportLines(report, grouping)))}
        {item(`${plural(listed.length, 'listed record')} as JSONL…`, listed.length > 0, () =>
          host.call('saveRecords', listedByFile()),
        )}
        {item('Report as HTML…', anySeries, () => host.call('saveReport', grouping))}
      </div>
    </>
  );
}
