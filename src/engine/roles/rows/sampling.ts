import { message } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { countUnits } from '../../table/design';
import { RowSet } from '../../table/row-set';
import { usedCodes } from '../../table/statistics';
import { columnNamed, type Column } from '../../table/table';
import { withoutFeatures, type Dataset, type Feature } from '../dataset';
import type { Candidate } from '../units/candidates';
import { findUnits, isWithin } from '../units/find-units';
import { signalsOf } from '../units/signals';
import { weightsOf, withChances } from './weights';
import { identicalSets } from '../features/identical';

/** A category with nearly as many values as there are units is their name. */
const namingShare = 0.8;

function namesUnits(feature: Feature, { kind, columns, unit }: Candidate): boolean {
  if (kind === 'id' && columns[0] === feature.name) return true;
  if (kind === 'time' || feature.kind !== 'category') return false;
  return (
    usedCodes(feature).length >= namingShare * unit.cellCount && isWithin(unit, { cells: feature.codes, depth: 0 })
  );
}

export interface Sampling {
  readonly weight?: Column;
  /** By row of the file, where that is a sample: the chance that it had. */
  readonly chances?: Float64Array;
  /** Those that are the model's or the truth's, and so say nothing of how the rows were drawn. */
  readonly modelColumns: ReadonlySet<string>;
  /** The model's output is audited, and not its errors. */
  readonly isOfOutput: boolean;
}

/** Adds the weights and the units. What only names a unit is then no feature. */
export function withDesign(
  dataset: Dataset,
  { weight, chances, modelColumns, isOfOutput }: Sampling,
  options: RoleOptions,
): Dataset {
  const { table, target, queries, isPerQuery, roles } = dataset;
  const rows = RowSet.all(table.rowCount).indices();
  const pool = table.columns.filter(({ name }) => !modelColumns.has(name) && !(isPerQuery && name === roles.query));
  const found = findUnits(table, pool, options.unit, () =>
    signalsOf(target, rows, isOfOutput, isPerQuery ? queries : undefined),
  );
  const wanted = [...(options.include ?? []), ...(options.columns ?? [])];
  const open = dataset.features.filter(({ name }) => !wanted.includes(name));
  const names = open.filter((feature) => found.some((candidate) => namesUnits(feature, candidate)));
  const column = weight && columnNamed(table, weight.name);
  // An exposure is often the weights under another name. A rate is noisier where that is small.
  const isCopy = (feature: Feature): boolean =>
    column?.kind === 'number' && identicalSets([column, feature], table.rowCount).length > 0;
  const copies = open.filter((feature) => !names.includes(feature) && isCopy(feature));
  const kept = withoutFeatures(withoutFeatures(dataset, names, message('theUnit')), copies, message('weight'));
  const weights = column ? weightsOf(column, kept) : {};
  const units = found.map(({ kind, columns, unit, isRun }) => ({
    ...{ kind, columns, count: countUnits(unit, rows) },
    ...(isRun && { isRun }),
    ...(kind === 'time' && { timesEach: 2 ** unit.depth }),
  }));
  return {
    ...kept,
    notices: [
      ...kept.notices,
      ...(weight && weights.weights && !options.weight ? [message('weightsApplied', [weight.name])] : []),
    ],
    design: { ...(chances ? withChances(weights, chances, kept) : weights), units: found.map(({ unit }) => unit) },
    roles: { ...kept.roles, ...(weights.weights && { weight: weight?.name }), ...(units.length > 0 && { units }) },
  };
}
