import { least, range } from 'd3-array';
import { cellsOf } from '../../table/statistics';
import { takeColumn } from '../../table/table';
import {
  agreementOn,
  isMeasurement,
  leastLift,
  liftOf,
  runLength,
  joint,
  keyOf,
  unitOfKey,
  type Pair,
  type Sampled,
  type Traits,
} from './keys';

// A file that was saved person by person keeps each one's rows together, however few traits it has left.

/** A run has two rows or more, on average. */
const mostChanges = 0.5;
/** A column that changes this many times as often as the finest trait changes within a unit. */
const mostChangeRatio = 1.5;
/** The share of runs whose values an earlier one had. With none, the file may only be grouped by a column. */
const leastReturns = { measured: 0.1, other: 1 / 3 };
/** Numbered as they first appear, half of the values that return are a fall. A file sorted by two columns repeats its order. */
const leastFalls = 0.4;

/** Consecutive rows that share the columns which seldom change. Nothing where the file is only sorted by those. */
export function runsOf(columns: readonly Sampled[], rowCount: number): Traits | undefined {
  const rows = range(columns.at(0)?.codes.length ?? 0);
  const pairs = rows.filter((row) => row % runLength > 0).map((row): Pair => [row - 1, row]);
  const steady = columns.flatMap((column) => {
    const agreement = agreementOn(column, pairs);
    // The next unit has the same value by chance, which hides that share of the changes.
    const changes = (1 - agreement) / (1 - column.chance);
    return changes <= mostChanges && liftOf(column, agreement, pairs) > leastLift ? { ...column, changes } : [];
  });
  const finest = least(steady, ({ chance }) => chance);
  if (!finest) return undefined;
  const traits = steady.filter(({ changes }) => changes <= mostChangeRatio * finest.changes);
  const cells = traits.map(({ column }) => cellsOf(column));
  const codes = new Uint32Array(rowCount);
  for (let row = 1; row < rowCount; row++)
    codes[row] = codes[row - 1] + +cells.some((own) => !Object.is(own[row], own[row - 1]));
  const count = codes[rowCount - 1] + 1;
  const starts = Uint32Array.from(range(rowCount).filter((row) => codes[row] !== codes[row - 1]));
  const found = traits.map(({ column }) => column);
  const ofRuns = found.map((column) => takeColumn(column, starts));
  const measured = ofRuns.filter((_, at) => isMeasurement(traits[at])).map(cellsOf);
  const keys = joint(ofRuns.map(cellsOf).map((own) => keyOf(count, (run) => own[run])));
  const returns = count - keys.count;
  const isUnsorted =
    measured.length > 0
      ? measured.some(isInNoOrder) && (traits.length > 1 || returns > leastReturns.measured * count)
      : returns > leastReturns.other * count &&
        stepsOf(keys.codes).filter((step) => step < 0).length > leastFalls * returns;
  return isUnsorted ? { columns: found, unit: unitOfKey({ codes, count }) } : undefined;
}

/** The signs of the changes between the values that are there. */
function stepsOf(all: ArrayLike<number>): number[] {
  const values = Array.from(all).filter((value) => !Number.isNaN(value));
  return values.map((value, at) => Math.sign(value - values[at - 1])).filter((step) => Math.abs(step) === 1);
}

/** In no order, two steps in three turn from rising to falling, or back. */
function isInNoOrder(values: ArrayLike<number>): boolean {
  const steps = stepsOf(values);
  return steps.filter((step, at) => step === -steps[at - 1]).length > steps.length / 2;
}
