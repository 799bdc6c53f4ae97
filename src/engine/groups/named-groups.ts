import { UserError } from '../../model/message';
import type { NamedGroups } from '../../model/subgroup';
import { codeCountOf, codesOf } from '../features/axis';
import { markCodes } from '../features/clause';
import { binnableColumn, levelPartition, rangePartition, type Partition } from '../features/partition';
import type { Measure } from '../measures/measure';
import type { Dataset, Feature } from '../roles/dataset';
import { conditionsOf, rowsIn, type Region } from '../search/region';
import { cutsOfEachValue, roundCuts } from '../table/bins';
import { compareLevels } from '../table/order';
import { sortedValues, usedCodes } from '../table/statistics';
import { addOutcome, emptyTally, type Tally } from '../table/tally';
import { judgeGroups } from './verdicts';

type Cell = { region: Region; tally: Tally };

const mostColumns = 6;
const mostGroups = 20_000;
/** A numeric column with no more values than this is taken to hold codes. */
const mostCodes = 12;
const rangeCount = 5;

function groupsOf(column: Feature): Partition {
  if (column.kind !== 'category') {
    const sorted = sortedValues(column.values);
    return rangePartition(column, cutsOfEachValue(sorted, mostCodes) ?? roundCuts(sorted, column.kind, rangeCount));
  }
  const { levels } = column;
  const codes = usedCodes(column).sort((left, right) => compareLevels(levels[left], levels[right]));
  return levelPartition({ feature: column }, codes);
}

/** Every non-empty choice, shortest first. */
function subsetsOf(partitions: readonly Partition[]): Partition[][] {
  const subsets: Partition[][] = [[]];
  for (const partition of partitions) subsets.push(...subsets.map((subset) => [...subset, partition]));
  return subsets.slice(1).sort((left, right) => left.length - right.length);
}

/** The combinations of bins that some row has, in the bins' order; nothing where there are too many. */
function tallyCells(partitions: readonly Partition[], values: Float64Array): Cell[] | undefined {
  const columns = partitions.map((bins) => {
    const binOfCode = new Int32Array(codeCountOf(bins[0].axis));
    bins.forEach((clause, bin) => markCodes(clause, binOfCode, bin));
    return { bins, binOfCode, codes: codesOf(bins[0].axis) };
  });
  const cells = new Map<number, Cell>();
  for (let row = 0; row < values.length; row++) {
    let key = 0;
    for (const { bins, binOfCode, codes } of columns) key = key * bins.length + binOfCode[codes[row]];
    let cell = cells.get(key);
    if (!cell) {
      if (cells.size === mostGroups) return undefined;
      const region = columns.map(({ bins, binOfCode, codes }) => bins[binOfCode[codes[row]]]);
      cells.set(key, (cell = { region, tally: emptyTally() }));
    }
    addOutcome(cell.tally, values[row]);
  }
  return [...cells].sort(([left], [right]) => left - right).map(([, cell]) => cell);
}

/** Every group of each protected column, then of each intersection of them. It costs one pass over the rows for each. */
export function namedGroups(dataset: Dataset, measure: Measure, given: readonly string[] = []): NamedGroups[] {
  const names = [...new Set(given)];
  if (names.length > mostColumns) throw new UserError('tooManyProtected', [names.length, mostColumns], 'protected');
  const partitions = names.map((name) => groupsOf(binnableColumn(dataset, name)));
  return subsetsOf(partitions).map((subset) => {
    const columns = subset.map(([{ axis }]) => axis.feature.name);
    const cells = tallyCells(subset, measure.statistic.proxy);
    if (!cells) throw new UserError('tooManyGroups', [columns, mostGroups], 'protected');
    const groups = cells.map(({ region, tally }) => ({
      conditions: conditionsOf(region),
      ...measure.estimate({ tally, rows: () => rowsIn(measure.everyRow, region) }),
    }));
    return { columns, groups: judgeGroups(groups, measure) };
  });
}
