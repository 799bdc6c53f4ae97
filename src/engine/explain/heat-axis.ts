import { featureOf, type Condition } from '../../model/condition';
import { formatCount } from '../../model/number-format';
import type { LevelSource } from '../features/level-conditions';
import { levelPartition, rangePartition, singleCode, type CodeSet, type Partition } from '../groups/partition';
import type { Feature } from '../roles/dataset';
import { drawingSample, fewDistinct, roundCuts } from '../table/bins';
import { datePartColumn } from '../table/date-parts';
import { matchRows } from '../table/match-rows';
import { compareLevels, countUpTo } from '../table/order';
import { levelCounts, sortedValues, usedCodes } from '../table/statistics';
import { missingCode, type NumberColumn, type Table } from '../table/table';
import { ascendingDistinct, boundsOn } from './stops';

const rangeCount = 7;
const mostCategories = 10;

function rangeAxis(column: NumberColumn, bounds: readonly number[]): Partition {
  const sorted = sortedValues(column.values, drawingSample);
  const everyValue = fewDistinct(sorted, mostCategories)?.slice(0, -1);
  const leastRows = sorted.length / rangeCount / 2;
  const isClearOfBounds = (cut: number): boolean =>
    bounds.every((bound) => Math.abs(countUpTo(sorted, cut) - countUpTo(sorted, bound)) >= leastRows);
  const cuts = everyValue ?? roundCuts(sorted, column.kind, rangeCount).filter(isClearOfBounds);
  return rangePartition(column, ascendingDistinct([...cuts, ...bounds]));
}

/** The largest values singly, and the others as one bin. */
function largestAndOthers(codes: readonly number[], levels: readonly string[], room: number, more: string): CodeSet[] {
  const shown = codes.length <= room ? codes : codes.slice(0, room - 1);
  const others = codes.slice(shown.length);
  return [
    ...shown.map((code) => singleCode(levels, code)),
    { label: `(${formatCount(others.length)} ${more})`, codes: others },
  ];
}

/** The subgroup's own values come first, and share no bin with others. */
function categoryAxis(source: LevelSource, selected: Uint8Array | undefined): Partition {
  const { codes, levels } = source.feature;
  const counts = levelCounts(source.feature);
  const used = usedCodes(source.feature);
  const missing = counts[missingCode] > 0 ? [singleCode(levels, missingCode)] : [];
  if (source.part) return levelPartition(source, [...used.map((code) => singleCode(levels, code)), ...missing]);

  const isSelected = new Uint8Array(levels.length);
  if (selected) for (let row = 0; row < codes.length; row++) isSelected[codes[row]] |= selected[row];
  used.sort((left, right) => counts[right] - counts[left] || compareLevels(levels[left], levels[right]));
  const inside = used.filter((code) => isSelected[code]);
  const outside = used.filter((code) => !isSelected[code]);
  const insideRoom = Math.min(inside.length, mostCategories - Math.min(outside.length, mostCategories / 2));
  return levelPartition(source, [
    ...largestAndOthers(inside, levels, insideRoom, 'more inside'),
    ...largestAndOthers(outside, levels, mostCategories - insideRoom, 'others'),
    ...missing,
  ]);
}

/** Readable bins of one feature, none of which straddles a border of the subgroup. */
export function heatAxis(table: Table, feature: Feature, conditions: readonly Condition[]): Partition {
  const own = conditions.filter((condition) => featureOf(condition) === feature.name);
  if (feature.kind === 'category') return categoryAxis({ feature }, own.length > 0 ? matchRows(table, own) : undefined);
  const part = own.find((condition) => 'part' in condition)?.part;
  if (part) return categoryAxis({ feature: datePartColumn(feature, part), part }, undefined);
  return rangeAxis(feature, boundsOn(feature.name, own));
}
