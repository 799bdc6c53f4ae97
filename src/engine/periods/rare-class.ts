import type { Condition } from '../../model/condition';
import type { Study } from '../search/study';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';

export interface RareClass {
  /** On the truth. */
  readonly condition: Condition;
  readonly rows: RowSet;
}

/** With less of a metric's rows than this, a class can be lost while the metric hardly moves. */
const rareShare = 0.25;

/** The rows of the rarer of two true classes, where the metric is a loss on both and the other would drown it. */
export function rareClassOf({ dataset, measure }: Study): RareClass | undefined {
  const { target, roles, table } = dataset;
  if (target.kind !== 'classes' || target.classes.length !== 2 || !target.truth || !roles.truth) return undefined;
  if (!measure.lossShare || measure.statistic.isRough || measure.overall.defined < measure.overall.rows)
    return undefined;
  const counts = countCodes(target.truth, 2);
  const code = +(counts[1] < counts[0]);
  if (counts[code] >= rareShare * table.rowCount) return undefined;
  const condition = { column: roles.truth, in: [target.classes[code]] };
  const rows = matchRows(table, [condition]);
  // A class that was worked out, as from a threshold, is no value of the column.
  return rows.size === counts[code] ? { condition, rows } : undefined;
}
