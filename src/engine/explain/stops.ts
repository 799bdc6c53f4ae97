import { isRange, type Condition } from '../../model/condition';
import type { Explanation } from '../../model/explanation';
import { valueTypeOf } from '../../model/notation';
import type { Dataset } from '../roles/dataset';
import { cutsOfEachValue, drawingSample, roundCuts } from '../table/bins';
import { holdsDocuments, lengthsOf } from '../table/documents';
import { ascendingDistinct, sortedValues } from '../table/statistics';
import { columnNamed } from '../table/table';

const mostStops = 100;

/** The bounds that the conditions put on one column. */
export function boundsOn(name: string, conditions: readonly Condition[]): number[] {
  return conditions
    .filter(isRange)
    .filter(({ column }) => column === name)
    .flatMap(({ gt, le }) => [gt, le])
    .filter((bound) => bound !== undefined);
}

/** Where a bound can be moved to: about every percentile, rounded, and where it is now. */
export function boundStops({ table }: Dataset, conditions: Condition[]): Explanation['stops'] {
  const ranges = conditions.filter((condition) => isRange(condition) && condition.of === undefined);
  return [...new Set(ranges.map(({ column }) => column))].flatMap((name) => {
    const given = columnNamed(table, name);
    const column = holdsDocuments(given) ? lengthsOf(given) : given;
    const sorted = sortedValues(column.values, drawingSample);
    const spread = cutsOfEachValue(sorted, mostStops) ?? roundCuts(sorted, valueTypeOf(column), mostStops);
    const ends = [sorted[0], sorted[sorted.length - 1]];
    const values = ascendingDistinct([...ends, ...spread, ...boundsOn(name, ranges)]).filter(Number.isFinite);
    return [{ column: name, values }];
  });
}
