import type { JSX } from 'preact';
import type { ChartDescription } from '../../src/report/charts/chart';
import type { Filter } from '../../src/report/filter';
import { describeEstimate } from '../../src/report/format';
import { describeGroup, isGrouped } from '../../src/report/grouping';

export interface ChartProps {
  chart: ChartDescription;
  axis: string;
  onPick: (filter: Filter) => void;
}

/** A chart as a table for each layer. The values are buttons, so this is also the keyboard's way to pick a point. */
export function ChartNumbers({ chart: { groups, layers, unit }, axis, onPick }: ChartProps): JSX.Element {
  return (
    <div class="chart-numbers">
      {layers.map(({ label, points, filter }) => (
        <table class="numbers">
          <caption>{label}</caption>
          <tbody>
            {groups.map((group, index) => {
              const point = points[index];
              if (!point) return null;
              const [value, size] = describeEstimate(point, unit);
              return (
                <tr>
                  <th scope="row">{isGrouped(groups) ? describeGroup(axis, group) : 'all'}</th>
                  <td>
                    {filter ? (
                      <button class="link" onClick={() => onPick({ ...filter, group })}>
                        {value}
                      </button>
                    ) : (
                      value
                    )}
                  </td>
                  <td class="muted">{size}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      ))}
    </div>
  );
}
