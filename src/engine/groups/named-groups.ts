import type { NamedGroups } from '../../model/named-groups';
import { formatCount } from '../../model/number-format';
import { UserError } from '../../model/user-error';
import { estimateOf } from '../measures/estimate';
import type { Outcome } from '../measures/outcome';
import type { Dataset, Feature } from '../roles/dataset';
import { fewDistinct, roundCuts } from '../table/bins';
import { compareLevels } from '../table/order';
import { sortedValues, usedCodes } from '../table/statistics';
import { missingCode } from '../table/table';
import { addOutcome, emptyTally, tallyOf, type Tally } from '../table/tally';
import { binnableColumn, levelPartition, rangePartition, singleCode, type Partition } from './partition';
import { judgeGroups } from './verdicts';

const mostColumns = 6;
const mostGroups = 20_000;
/** A numeric column with no more values than this is taken to hold codes. */
const mostCodes = 12;
const rangeCount = 5;

function groupsOf(column: Feature): Partition {
  if (column.kind !== 'category') {
    const sorted = sortedValues(column.values);
    return rangePartition(
      column,
      fewDistinct(sorted, mostCodes)?.slice(0, -1) ?? roundCuts(sorted, column.kind, rangeCount),
    );
  }
  const { levels } = column;
  const codes = usedCodes(column).sort((left, right) => compareLevels(levels[left], levels[right]));
  return levelPartition(
    { feature: column },
    [...codes, missingCode].map((code) => singleCode(levels, code)),
  );
}

/** Every non-empty choice of indices, shortest first. */
function subsetsOf(count: number): number[][] {
  const subsets: number[][] = [[]];
  for (let index = 0; index < count; index++) subsets.push(...subsets.map((subset) => [...subset, index]));
  return subsets.slice(1).sort((left, right) => left.length - right.length);
}

/** The combinations of bins that some row has, in the bins' order. `row` is one such row. */
function tallyCells(
  partitions: readonly Partition[],
  values: Float64Array,
): { row: number; tally: Tally }[] | undefined {
  const cells = new Map<number, { row: number; tally: Tally }>();
  for (let row = 0; row < values.length; row++) {
    let key = 0;
    for (const { bins, binOf } of partitions) key = key * bins.length + binOf[row];
    let cell = cells.get(key);
    if (!cell) {
      if (cells.size === mostGroups) return undefined;
      cells.set(key, (cell = { row, tally: emptyTally() }));
    }
    addOutcome(cell.tally, values[row]);
  }
  return [...cells].sort(([left], [right]) => left - right).map(([, cell]) => cell);
}

/** Every group of each protected column, then of each intersection of them. It costs one pass over the rows for each. */
export function namedGroups(
  dataset: Dataset,
  outcome: Outcome,
  settings: { columns: readonly string[]; effectFloor: number },
): NamedGroups[] {
  const names = [...new Set(settings.columns)];
  if (names.length === 0) return [];
  if (names.length > mostColumns)
    throw new UserError(
      `${names.length} protected columns have too many intersections to show. Name at most ${mostColumns}.`,
    );
  const partitions = names.map((name) => groupsOf(binnableColumn(dataset, name)));
  const standard = { overall: tallyOf(outcome.values), effectFloor: settings.effectFloor };

  return subsetsOf(names.length).map((subset) => {
    const columns = subset.map((index) => names[index]);
    const crossed = subset.map((index) => partitions[index]);
    const cells = tallyCells(crossed, outcome.values);
    if (!cells)
      throw new UserError(
        `There are more than ${formatCount(mostGroups)} groups of "${columns.join('" and "')}". Protect fewer columns, or ones with fewer values.`,
      );
    const estimates = cells.map(({ tally }) => estimateOf(tally, outcome.isBinary));
    const judgements = judgeGroups(estimates, outcome, standard);
    const groups = cells.map(({ row }, index) => ({
      conditions: crossed.flatMap(({ bins, binOf }) => bins[binOf[row]].conditions),
      ...estimates[index],
      ...judgements[index],
    }));
    return { columns, groups };
  });
}
