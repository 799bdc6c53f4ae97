import type { Condition } from '../../model/condition';
import type { HeatMap } from '../../model/explanation';
import { binnableColumn } from '../groups/partition';
import type { Outcome } from '../measures/outcome';
import type { Dataset } from '../roles/dataset';
import { matchRows } from '../table/match-rows';
import { addOutcome, emptyTally, meanOf } from '../table/tally';
import { heatAxis } from './heat-axis';

export function heatMapOf(
  dataset: Dataset,
  { values }: Outcome,
  conditions: Condition[],
  features: [string, string],
): HeatMap {
  const [x, y] = features.map((name) => heatAxis(dataset.table, binnableColumn(dataset, name), conditions));
  const mask = matchRows(dataset.table, conditions);
  // One spare line and column take the rows that lie in no bin.
  const width = x.bins.length + 1;
  const tallies = Array.from({ length: width * (y.bins.length + 1) }, emptyTally);
  const inside = new Uint32Array(tallies.length);
  for (let row = 0; row < values.length; row++) {
    const cell = y.binOf[row] * width + x.binOf[row];
    addOutcome(tallies[cell], values[row]);
    inside[cell] += mask[row];
  }
  const cellAt = (cell: number): HeatMap['cells'][number][number] => {
    const { rows, defined } = tallies[cell];
    return { rows, defined, value: meanOf(tallies[cell]), inside: inside[cell] };
  };
  return {
    x: { feature: features[0], bins: x.bins },
    y: { feature: features[1], bins: y.bins },
    cells: y.bins.map((_, line) => x.bins.map((_, column) => cellAt(line * width + column))),
  };
}
