import type { JSX } from 'preact';
import type { ChartDescription } from '../../src/report/charts/chart';
import type { Filter } from '../../src/report/filter';
import { describeEstimate } from '../../src/report/format';
import { groupLabel } from '../../src/report/grouping';

interface Props {
  chart: ChartDescription;
  axis: string;
  onPick: (filter: Filter) => void;
}

/** A chart as a table. Its cells are buttons, so this is also the keyboard's way to pick a point. */
export function ChartNumbers({ chart: { title, groups, layers, unit }, axis, onPick }: Props): JSX.Element {
  return (
    <div class="chart-numbers">
      <table class="numbers" aria-label={title}>
        <thead>
          <tr>
            <th>{axis}</th>
            {layers.map(({ label }) => (
              <th>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map((group, index) => (
            <tr>
              <th scope="row">{groupLabel(group, groups.length)}</th>
              {layers.map(({ points, filter }) => {
                const point = points[index];
                if (!point) return <td>–</td>;
                const [value, size] = describeEstimate(point, unit);
                return (
                  <td>
                    {filter ? (
                      <button class="link" onClick={() => onPick({ ...filter, group })}>
                        {value}
                      </button>
                    ) : (
                      value
                    )}{' '}
                    <span class="muted">{size}</span>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
