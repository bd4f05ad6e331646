import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupingName, type Grouping } from '../../src/report/grouping';
import { Select } from '../controls/select';
import type { Browser } from '../state/use-browser';
import { useReply } from '../state/use-reply';

export function GroupingSelect({ browser }: { browser: Browser }): JSX.Element {
  const { host, state, update, grouping, reading, rows } = browser;
  const fields = useReply('fields', reading, () => host.call('fields'))?.value ?? [];
  const [hasOp, hasSteps] = useMemo(
    () => [
      rows.some(({ summary }) => summary.op !== null),
      rows.some(({ summary }) => summary.necessarySteps !== null),
    ],
    [rows],
  );
  const groupings: Grouping[] = [
    { by: 'op' },
    ...(hasSteps ? [{ by: 'steps' as const }] : []),
    ...fields.filter((field) => field !== 'op').map((field) => ({ by: 'field' as const, field })),
  ];
  return (
    <Select
      label="Group by"
      value={state.grouping ?? grouping}
      choices={groupings.map((one) => [one, one.by === 'op' && !hasOp ? 'Not grouped' : `By ${groupingName(one)}`])}
      onChange={(grouping) => update({ grouping, filter: { ...state.filter, group: undefined } })}
    />
  );
}
