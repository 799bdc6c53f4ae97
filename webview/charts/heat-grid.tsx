import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { HeatMap } from '../../src/model/explanation';
import { formatFigure } from '../../src/present/findings';
import { formatCount, formatRows } from '../../src/present/numbers';
import { largestSize } from '../state/figures';
import { Swatch } from './plot';
import { ToneLegend, toneOf } from './tone';

type Cell = HeatMap['cells'][number][number];

/** A cell with fewer defined rows is mostly noise, and would draw the eye with an extreme colour. */
const leastColouredRows = 10;

export function HeatGrid({ map: { x, y, cells }, audit }: { map: HeatMap; audit: Audit }): VNode {
  const { overall } = audit.metric;
  const divergenceOf = ({ value, defined }: Cell): number | null =>
    value === null || overall === null || defined < leastColouredRows ? null : value - overall;
  const reach = largestSize(cells.flat().map(divergenceOf));
  const draw = (cell: Cell): VNode => {
    if (cell.rows === 0) return <td title="No rows" />;
    const part = cell.inside === 0 ? '' : cell.inside * 2 >= cell.rows ? 'inside' : 'partly-inside';
    return (
      <td
        class={`${toneOf(divergenceOf(cell), reach, audit)} ${part}`}
        title={`${formatRows(cell.rows)}, of which ${formatCount(cell.inside)} in this subgroup${cell.defined < cell.rows ? `; its value rests on ${formatCount(cell.defined)}` : ''}`}
      >
        {cell.value === null ? <small>undefined</small> : <b>{formatFigure(cell.value, audit)}</b>}
        <small>{formatCount(cell.defined)}</small>
      </td>
    );
  };
  return (
    <figure class="heat-map">
      <div class="scrolls" role="group" aria-label={`Heat map of ${y.feature} by ${x.feature}`} tabIndex={0}>
        <table class="matrix heat">
          <tbody>
            <tr>
              <td />
              <th scope="colgroup" colSpan={x.bins.length}>
                <b>{x.feature}</b>
              </th>
            </tr>
            <tr>
              <th scope="col" class="corner" title={y.feature}>
                <b>{y.feature}</b>
              </th>
              {x.bins.map(({ label }) => (
                <th scope="col">{label}</th>
              ))}
            </tr>
            {y.bins.map(({ label }, row) => (
              <tr>
                <th scope="row" title={label}>
                  {label}
                </th>
                {cells[row].map(draw)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <figcaption class="legend">
        <ToneLegend audit={audit} />
        <span class="legend-item">
          <Swatch shape="square" kind="outline" /> mostly in this subgroup
          <Swatch shape="square" kind="outline dashed" /> partly
        </span>
        <span>
          Small figures count the {audit.metric.isPerQuery ? 'queries' : 'rows'} that a value rests on; under{' '}
          {leastColouredRows}, a cell has no colour.
        </span>
      </figcaption>
    </figure>
  );
}
