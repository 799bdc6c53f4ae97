import type { Condition } from '../../model/condition';
import type { HeatAxis, HeatMap } from '../../model/explanation';
import { rowsOfClause, shortLabelOf, termOf } from '../features/clause';
import { binnableColumn, type Partition } from '../features/partition';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { heatBins } from './heat-bins';

export function heatMapOf(
  dataset: Dataset,
  measure: Measure,
  conditions: Condition[],
  features: [string, string],
): HeatMap {
  const [x, y] = features.map((name) => heatBins(dataset.table, binnableColumn(dataset, name), conditions));
  const inside = matchRows(dataset.table, conditions);
  const cellOf = (cell: RowSet): HeatMap['cells'][number][number] => {
    const { rows, defined, value } = measure.figures(cell);
    return { rows, defined, value, inside: cell.countShared(inside) };
  };
  const axisOf = (feature: string, bins: Partition): HeatAxis => ({
    feature,
    bins: bins.map((clause) => ({ label: shortLabelOf(clause), conditions: termOf(clause) })),
  });
  return {
    x: axisOf(features[0], x),
    y: axisOf(features[1], y),
    cells: y.map((line) => x.map((column) => cellOf(rowsOfClause(line).and(rowsOfClause(column))))),
  };
}
