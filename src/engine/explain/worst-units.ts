import { range } from 'd3-array';
import type { WorstUnit } from '../../model/subgroup';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { RowSet } from '../table/row-set';
import { cellText, columnNamed } from '../table/table';
import { meanOf } from '../table/tally';
import { varianceLevels } from '../table/variance-levels';

const listedUnits = 3;

/** Of each kind of unit. One with few rows is drawn towards the mean first, or luck would choose. */
export function worstUnits({ table, roles, design, fileRows }: Dataset, measure: Measure): WorstUnit[][] {
  const overall = meanOf(measure.tally) ?? 0;
  return design.units.map((unit, index) => {
    const { levels, noise } = varianceLevels(measure.statistic.proxy, measure.everyRow.indices(), unit, unit.depth);
    const { counts, details, variance, groups } = levels[unit.depth];
    const own = (Math.max(0, variance - noise) * groups) / measure.tally.defined;
    const harms = details.map((detail, group) =>
      measure.harm(overall + detail * (own / (own + noise / counts[group]) || 0)),
    );
    const columns = (roles.units?.[index].columns ?? []).map((name) => columnNamed(table, name));
    return range(counts.length)
      .filter((group) => counts[group] > 0 && own > 0)
      .sort((left, right) => harms[right] - harms[left])
      .slice(0, listedUnits)
      .map((group) => {
        const set = RowSet.where(table.rowCount, (row) => unit.cells[row] >> unit.depth === group);
        const first = set.indices().reduce((least, row) => (unit.cells[row] < unit.cells[least] ? row : least));
        const { rows, value } = measure.figures(set);
        const names = columns.map((column) => cellText(column, first) ?? '');
        return { label: columns.length > 0 ? names.join(', ') : String((fileRows?.[first] ?? first) + 1), rows, value };
      });
  });
}
