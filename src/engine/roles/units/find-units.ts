import { greatest } from 'd3-array';
import { isDenied } from '../columns/given';
import { leastUnits } from '../../../model/limits';
import { UserError } from '../../../model/message';
import type { Unit } from '../../table/design';
import { columnNamed, namesOf, type Column, type Table } from '../../table/table';
import { varianceLevels, whitened } from '../../table/variance-levels';
import { idCandidate, namedIds, namesTime, timeLine, timeLines, type Candidate } from './candidates';
import { dependenceIn, dependenceInTime, jumpsIn, type Signal } from './dependence';
import { sampledColumns, type Sampled, type Traits } from './keys';
import { lumpsOf } from './lumps';
import { crossedWith, sideOfGrid } from './panel';
import { runsOf } from './runs';
import { rowOrderLine } from './series';
import { sharedValues } from './shared-values';

/**
 * Standard errors of dependence that make a unit. A name that says "id" is evidence in itself, and lumps are more.
 * Time is tried at many lengths.
 */
const leastExcess = { id: 2, values: 2.5, time: 3, lumps: 1 };
/** Crossed, and one more that lies within either. */
const [mostCrossed, mostUnits] = [2, 3];

const leastShared = 20;

/** Whether all rows of each of `inner`'s units lie in one of `outer`'s. */
export function isWithin(inner: Unit, outer: Pick<Unit, 'cells' | 'depth'>): boolean {
  const outerOf = new Int32Array(inner.cellCount).fill(-1);
  return inner.cells.every((cell, row) => {
    const [group, own] = [cell >> inner.depth, outer.cells[row] >> outer.depth];
    if (outerOf[group] < 0) outerOf[group] = own;
    return outerOf[group] === own;
  });
}

/** With its blocks as long as any signal needs, and its strongest dependence as a share of what it takes. */
function tried(candidate: Candidate, signals: readonly Signal[]): Candidate & { strength: number } {
  const { unit, kind, columns, line } = candidate;
  const results = signals.map((signal) =>
    unit.isTime
      ? dependenceInTime(signal, unit)
      : { excess: line ? jumpsIn(signal, line) : dependenceIn(signal, unit, kind === 'id'), depth: 0, reach: 0 },
  );
  const strength =
    Math.max(...results.map(({ excess }) => excess)) / leastExcess[line && columns.length > 1 ? 'lumps' : kind];
  const telling = results.filter(({ excess }) => excess > leastExcess.id);
  const [depth, reach] = (['depth', 'reach'] as const).map((key) => Math.max(0, ...telling.map((each) => each[key])));
  // In a shuffled file the guessed order means nothing, and so shows no dependence.
  const inTime = unit.order && tried({ kind: 'time', columns, unit: unit.order }, signals);
  const order = inTime && inTime.strength > 1 ? inTime.unit : undefined;
  return { ...candidate, unit: { ...unit, depth, reach, order }, strength };
}

const without = (signals: readonly Signal[], { unit }: Candidate): Signal[] =>
  signals.map(({ values, rows }) => ({ rows, values: whitened(values, unit, varianceLevels(values, rows, unit)) }));

/** One or two columns are each a unit. More, or ones with few values, make one together. */
function givenUnits(columns: readonly Column[], signals: readonly Signal[]): Candidate[] {
  const each = columns.map((column) => (namesTime(column) ? timeLine(column) : idCandidate([column])));
  const areApart = each.length <= mostCrossed && each.every(({ unit }) => unit.cellCount >= leastUnits);
  const units = areApart ? each : [idCandidate(columns)];
  if (units[0].unit.cellCount < leastUnits)
    throw new UserError('tooFewUnits', [units[0].columns, units[0].unit.cellCount, leastUnits], 'unit');
  const ids = units.filter(({ unit }) => !unit.isTime);
  return units.map((own) => (own.unit.isTime ? tried(own, ids.reduce(without, signals)) : own));
}

/** Each is tried on what the earlier ones leave, and the finest come first. */
function foundUnits(columns: readonly Column[], rowCount: number, signalsOf: () => Signal[]): Candidate[] {
  const found: Candidate[] = [];
  let signals: Signal[] | undefined;
  const keepBest = (candidates: readonly Candidate[]): void => {
    const best = greatest(
      candidates.map((each) => tried(each, (signals ??= signalsOf()))),
      ({ strength }) => strength,
    );
    if (!signals || !best || best.strength <= 1 || found.length === mostUnits) return;
    found.push(best);
    signals = without(signals, best);
  };
  const ids = namedIds(columns, rowCount).sort((left, right) => right.unit.cellCount - left.unit.cellCount);
  for (const id of ids) keepBest([id]);
  const lines = timeLines(columns);
  const timeless = columns.filter((column) => !namesTime(column));
  let sample: Sampled[] | undefined;
  const sampled = (): Sampled[] => (sample ??= sampledColumns(timeless, rowCount));
  // What all rows of one day share, such as its weather, is no unit besides the day.
  const byTraits = (traits: Traits | undefined, marks?: Partial<Candidate>): Candidate[] =>
    traits && traits.unit.cellCount >= leastShared && !lines.some(({ unit }) => isWithin(traits.unit, unit))
      ? [{ ...traits, kind: 'values', columns: namesOf(traits.columns), ...marks }]
      : [];
  if (found.length === 0) keepBest(byTraits(sharedValues(sampled(), rowCount)));
  keepBest(lines);
  // A person's hours can come round too, within runs that share several traits.
  const inOrder = found.length === 0 && lines.length === 0 ? rowOrderLine(columns, rowCount) : [];
  if (inOrder.length > 0 && (runsOf(sampled(), rowCount)?.columns.length ?? 0) < 2) keepBest(inOrder);
  // A series has runs and lumps too, so these come after time.
  const lacksPeople = (): boolean => found.every(({ kind }) => kind === 'time');
  const isOneSeries = found.some(({ unit: { cells } }) => cells.every((cell, row) => !(cell < cells[row - 1])));
  if (lacksPeople() && !isOneSeries) keepBest(byTraits(runsOf(sampled(), rowCount), { isRun: true }));
  if (lacksPeople()) keepBest(byTraits(lumpsOf(sampled(), rowCount)));
  if (lines.length > 0) return found;
  if (found.length === 0) keepBest(byTraits(sideOfGrid(sampled(), rowCount)));
  if (found.length === 1 && found[0].kind !== 'time') keepBest(byTraits(crossedWith(found[0].unit, sampled())));
  return found;
}

/** The units whose rows belong together. `pool` holds the columns that are not the model's. */
export function findUnits(
  table: Table,
  pool: readonly Column[],
  given: readonly string[] | undefined,
  signalsOf: () => Signal[],
): Candidate[] {
  if (given?.length === 0 || isDenied(table, given?.join())) return [];
  const named = given && [...new Set(given)].map((name) => columnNamed(table, name));
  const units = named ? givenUnits(named, signalsOf()) : foundUnits(pool, table.rowCount, signalsOf);
  const nested = units.map((own, index) => {
    const isInner = units.some(
      (other, at) => at !== index && isWithin(own.unit, other.unit) && (at > index || !isWithin(other.unit, own.unit)),
    );
    return { ...own, unit: { ...own.unit, isInner } };
  });
  const outer = nested.filter(({ unit }) => !unit.isInner).slice(-mostCrossed);
  return nested.filter((own) => own.unit.isInner || outer.includes(own));
}
