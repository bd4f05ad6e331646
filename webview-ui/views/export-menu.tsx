import type { JSX } from 'preact';
import { indexesByFile } from '../../src/report/dataset';
import { plural } from '../../src/report/format';
import { reportLines } from '../../src/report/lines';
import { Icon } from '../controls/icon-button';
import type { Browser } from '../state/use-browser';

export function ExportMenu({ browser }: { browser: Browser }): JSX.Element {
  const { host, report, grouping, listed, dataset } = browser;
  const saveListed = () => host.call('saveRecords', indexesByFile(listed, dataset.fileNames.length));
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
        {item(`${plural(listed.length, 'listed record')} as JSONL…`, listed.length > 0, saveListed)}
        {item('Report as HTML…', anySeries, () => host.call('saveReport', grouping))}
      </div>
    </>
  );
}
