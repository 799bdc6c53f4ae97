import { extent, greatest, group } from 'd3-array';
import { labelCount } from '../../table/labels';
import { cellsOf, memoised, sampleRows } from '../../table/statistics';
import { isNumber, take, takeColumn, type NumberColumn } from '../../table/table';
import type { Feature } from '../dataset';
import { fitOf } from '../model/agreement';
import { isBeyondChance, strongest } from '../model/separation';
import { inOrder, isBandOf, isThickAtCuts, mostBands, type Ordered } from './leak-tests';

type At = (row: number) => number;

const [sampleSize, mostGroupings, fewestInGroup] = [3000, 20, 50];

/** How far each residual lies outside those of its group's rows that have the flag's usual value. */
function beyondUsual(flag: Feature, grouping: Feature, residuals: Float64Array): At {
  const [flags, groups] = [cellsOf(flag), cellsOf(grouping)];
  const usual = greatest(group(residuals.keys(), (row) => flags[row]).values(), (rows) => rows.length) ?? [];
  const members = [...group(usual, (row) => groups[row])];
  const ranges = new Map(members.map(([code, rows]) => [code, extent(rows, (row) => residuals[row])]));
  return (row) => {
    const [least = NaN, most = NaN] = ranges.get(groups[row]) ?? [];
    return Math.max(least - residuals[row], residuals[row] - most) / (most - least);
  };
}

/** The columns cut from the truth less or over one of the `features`, and the flags cut from the residual in each group. */
export function jointBands(
  features: readonly Feature[],
  truth: Float64Array,
  model: Float64Array,
): Map<string, 'theTruth' | 'theError'> {
  const rows = sampleRows(truth.length, sampleSize);
  const actual = take(truth, rows);
  const residuals = actual.map((value, at) => value - model[rows[at]]);
  const sampled = features.map((feature) => takeColumn(feature, rows));
  const [numbers, few] = [sampled.filter(isNumber), sampled.filter((own) => labelCount(own) <= mostBands)];
  const errors = [residuals, residuals.map(Math.abs)].map((values) => ({ kind: 'number', name: '', values }) as const);
  const knowing = few
    .map((own) => ({ own, correlation: Math.max(...errors.map((each) => fitOf(own, each, Infinity)?.agreement ?? 0)) }))
    .filter(({ correlation }) => isBeyondChance({ correlation, rows: rows.length }));
  const large = few.filter((own) => labelCount(own) * fewestInGroup <= rows.length).slice(0, mostGroupings);
  const ordered = (at: At): Ordered =>
    inOrder({ name: 'theTruth', at, isComputed: true }, sampleRows(rows.length, 300));
  const quantitiesBy = memoised(({ values }: NumberColumn) =>
    [(at: number) => values[at], (at: number) => actual[at] - values[at], (at: number) => actual[at] / values[at]].map(
      ordered,
    ),
  );
  const found = new Map<string, 'theTruth' | 'theError'>();
  for (const { own } of strongest(knowing, ({ correlation }) => correlation)) {
    const follows = (quantity: Ordered): boolean => isBandOf(own, quantity) && isThickAtCuts(own, quantity);
    const quantities = numbers.filter((other) => other !== own).map(quantitiesBy);
    // The bands of a feature stay with it.
    if (quantities.some(([alone]) => isBandOf(own, alone))) continue;
    const groupings = labelCount(own) === 2 ? large.filter((other) => other !== own) : [];
    if (quantities.some((each) => each.slice(1).some(follows))) found.set(own.name, 'theTruth');
    else if (groupings.some((other) => follows(ordered(beyondUsual(own, other, residuals)))))
      found.set(own.name, 'theError');
  }
  return found;
}
