import { featureOf, isDatePart, isTerm, type Condition } from '../../model/condition';
import type { HeatAxis, HeatMap } from '../../model/explanation';
import { valueTypeOf } from '../../model/notation';
import { rowsOfClause, shortLabelOf, termOf } from '../features/clause';
import type { LevelSource } from '../features/level-conditions';
import { binnableColumn, levelPartition, rangePartition, type Partition } from '../features/partition';
import type { Measure } from '../measures/measure';
import type { Dataset, Feature } from '../roles/dataset';
import { cutsOfEachValue, drawingSample, roundCuts } from '../table/bins';
import { datePartColumn } from '../table/date-parts';
import { matchRows } from '../table/match-rows';
import { compareLevels, countUpTo } from '../table/order';
import type { RowSet } from '../table/row-set';
import { ascendingDistinct, countCodes, levelCounts, sortedValues, usedCodes } from '../table/statistics';
import type { NumberColumn, Table } from '../table/table';
import { termColumnOf } from '../table/terms';
import { boundsOn } from './stops';

const rangeCount = 7;
const mostCategories = 10;

function rangeBins(column: NumberColumn, bounds: readonly number[]): Partition {
  const sorted = sortedValues(column.values, drawingSample);
  const everyValue = cutsOfEachValue(sorted, mostCategories);
  const leastRows = sorted.length / rangeCount / 2;
  const isClearOfBounds = (cut: number): boolean =>
    bounds.every((bound) => Math.abs(countUpTo(sorted, cut) - countUpTo(sorted, bound)) >= leastRows);
  const cuts = everyValue ?? roundCuts(sorted, valueTypeOf(column), rangeCount).filter(isClearOfBounds);
  return rangePartition(column, ascendingDistinct([...cuts, ...bounds]));
}

/** The largest values singly, and the others as one bin. */
const largestAndOthers = (codes: readonly number[], room: number): readonly (number | number[])[] =>
  codes.length <= room ? codes : [...codes.slice(0, room - 1), codes.slice(room - 1)];

/** The subgroup's own values come first, and share no bin with others. */
function categoryBins(source: LevelSource, selected?: RowSet): Partition {
  const { codes, levels } = source.feature;
  const counts = levelCounts(source.feature);
  const used = usedCodes(source.feature);
  if (source.part) return levelPartition(source, used);

  const isSelected = countCodes(codes, levels.length, selected?.indices() ?? new Uint32Array());
  used.sort((left, right) => counts[right] - counts[left] || compareLevels(levels[left], levels[right]));
  const inside = used.filter((code) => isSelected[code]);
  const outside = used.filter((code) => !isSelected[code]);
  const insideRoom = Math.min(inside.length, mostCategories - Math.min(outside.length, mostCategories / 2));
  return levelPartition(source, [
    ...largestAndOthers(inside, insideRoom),
    ...largestAndOthers(outside, mostCategories - insideRoom),
  ]);
}

/** Readable bins of one feature, none of which straddles a border of the subgroup. */
function heatBins(table: Table, feature: Feature, conditions: readonly Condition[]): Partition {
  const own = conditions.filter((condition) => featureOf(condition) === feature.name);
  if (feature.kind === 'category') return categoryBins({ feature }, own.length > 0 ? matchRows(table, own) : undefined);
  const term = own.find(isTerm);
  if (term && feature.lengthOf) return categoryBins({ feature: termColumnOf(feature.lengthOf, term) });
  const part = own.find(isDatePart)?.part;
  if (part) return categoryBins({ feature: datePartColumn(feature, part), part });
  return rangeBins(feature, boundsOn(feature.name, own));
}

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
