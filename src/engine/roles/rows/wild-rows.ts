import { RowSet } from '../../table/row-set';
import { finiteRange, medianOf, memoised, sampleRows } from '../../table/statistics';
import { valuesAt } from '../../table/table';
import { meanOf } from '../../table/tally';
import type { Dataset, NumberTarget } from '../dataset';

/** Wild values lie so many times as far out as any other, and are at most this share of all. */
const [wildGap, mostWildShare] = [10, 0.2];
/** A prediction beyond every truth is wild from so many times the usual error. */
const wildError = 30;
/** More heavy weights than this are a design, such as a rare class's. */
const mostWildWeights = 9;
const sampleSize = 10_000;

const usualSize = (values: Float64Array, centre: number): number =>
  medianOf(valuesAt(values, sampleRows(values.length, sampleSize)).map((value) => Math.abs(value - centre) || NaN));

/** The rows beyond the first gap in a column's tail. A heavy tail has none, as its values thin out step by step. */
function beyondGap(
  values: Float64Array,
  centre = medianOf(valuesAt(values, sampleRows(values.length, sampleSize))),
): RowSet {
  const outside = (limit: number): RowSet =>
    RowSet.between(values, -Infinity, Infinity).without(RowSet.between(values, centre - limit, centre + limit));
  const usual = usualSize(values, centre);
  const far = outside(wildGap * usual);
  if (far.size === 0) return far;
  let reached = usual;
  for (let row = 0; row < values.length; row++)
    if (!far.has(row) && Math.abs(values[row] - centre) > reached) reached = Math.abs(values[row] - centre);
  const distances = Float64Array.from(far.indices(), (row) => Math.abs(values[row] - centre)).sort();
  const isGap = (distance: number, index: number): boolean =>
    distance > wildGap * (distances[index - 1] ?? reached) && distances.length - index <= mostWildShare * values.length;
  const first = distances.find(isGap);
  return outside(first === undefined ? Infinity : first / 2);
}

/** Rare large truths that the predictions allow for, as with claims, are the point of the model and not wild. */
const wildTruths = memoised(({ truth, model }: Required<Pick<NumberTarget, 'truth' | 'model'>>): RowSet => {
  const far = beyondGap(truth);
  if (far.size === 0) return far;
  const others = RowSet.all(truth.length).without(beyondGap(model));
  const offset = (rows: RowSet): number =>
    Math.abs(Number(meanOf(rows.tally(truth))) - Number(meanOf(others.tally(model))));
  return offset(others.without(far)) < offset(others) ? far : new RowSet(truth.length);
});

const hasTruth = (target: NumberTarget): target is NumberTarget & { truth: Float64Array } => target.truth !== undefined;

/** The rows on which some predictions lie beyond every truth, and far from their own. */
function absurd(target: NumberTarget, values: Float64Array): RowSet {
  const all = RowSet.all(values.length);
  if (!hasTruth(target)) return new RowSet(values.length);
  const [least, most] = finiteRange(valuesAt(target.truth, all.without(wildTruths(target)).indices()));
  const errors = values.map((value, row) => value - target.truth[row]);
  const limit = wildError * usualSize(errors, 0);
  return all.without(RowSet.between(values, least, most)).without(RowSet.between(errors, -limit, limit));
}

/** The wild rows that are the model's own doing. */
export const wildPredictions = memoised(({ target, roles, table }: Dataset): RowSet =>
  target.kind === 'numbers' && roles.task !== 'ranking' ? absurd(target, target.model) : new RowSet(table.rowCount),
);

function wildNumbers(target: NumberTarget): RowSet[] {
  const { model, baseline } = target;
  return [
    beyondGap(model),
    ...(baseline ? [beyondGap(baseline), absurd(target, baseline)] : []),
    ...(hasTruth(target) ? [wildTruths(target)] : []),
  ];
}

/** The rows whose truth, prediction or weight is so far from all others that it could swamp them. */
export const wildRows = memoised((dataset: Dataset): RowSet => {
  const { target, design, roles } = dataset;
  const heavy = design.weights && beyondGap(design.weights, 0);
  const sets = heavy && heavy.size <= mostWildWeights ? [heavy] : [];
  if (target.kind === 'outcome')
    sets.push(...[target.values, target.baseline ?? []].flat().map((own) => beyondGap(own)));
  // Only the order of a ranking's scores matters.
  else if (target.kind === 'numbers') sets.push(...(roles.task === 'ranking' ? [] : wildNumbers(target)));
  else
    for (const score of [target.model.score, target.baseline?.score])
      if (score) sets.push(beyondGap(score).without(RowSet.between(score, 0, 1)));
  return sets.reduce((all, rows) => all.or(rows), wildPredictions(dataset));
});
