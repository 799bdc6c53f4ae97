import { least, range } from 'd3-array';
import { cellsOf } from '../../table/statistics';
import {
  agreementOn,
  isMeasurement,
  joint,
  leastLift,
  liftOf,
  runLength,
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
  const turns = traits.filter(isMeasurement).map(({ column }) => turnsOf(cellsOf(column)));
  const isUnsorted = turns.length > 0 ? turns.some((own) => own > count / 2) : count > 1.5 * joint(traits).count;
  return isUnsorted ? { columns: traits.map(({ column }) => column), unit: unitOfKey({ codes, count }) } : undefined;
}

/** How often values stop rising and fall, or the reverse. In no order, two changes in three are turns. */
function turnsOf(values: ArrayLike<number>): number {
  let [turns, direction] = [0, 0];
  for (let row = 1; row < values.length; row++) {
    const step = Math.sign(values[row] - values[row - 1]) || direction;
    turns += +(step !== direction);
    direction = step;
  }
  return turns;
}
