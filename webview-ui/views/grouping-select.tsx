import type { JSX } from 'preact';
import { groupingName, type Grouping } from '../../src/report/grouping';
import { Select } from '../controls/select';
import type { Browser } from '../state/use-browser';
import { useReply } from '../state/use-reply';

export function GroupingSelect({ browser }: { browser: Browser }): JSX.Element {
  const { host, state, update, grouping, reading } = browser;
  const fields = useReply('fields', reading, () => host.call('fields'))?.value ?? [];
  const groupings: Grouping[] = [
    { by: 'op' },
    { by: 'steps' },
    ...fields.filter((field) => field !== 'op').map((field) => ({ by: 'field' as const, field })),
  ];
  return (
    <Select
      label="Group by"
      value={state.grouping ?? grouping}
      choices={groupings.map((one) => [one, `By ${groupingName(one)}`])}
      onChange={(grouping) => update({ grouping, filter: { ...state.filter, group: undefined } })}
    />
  );
}
