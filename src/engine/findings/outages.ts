import { extent, greatest, range } from 'd3-array';
import { mostRegions } from '../../model/limits';
import { codeCountOf, codesOf, numberAxis, type Axis } from '../features/axis';
import { rowsOfClause, type Clause } from '../features/clause';
import { tailTest } from '../measures/tail-test';
import type { Candidate } from '../roles/units/candidates';
import { bestRegion } from '../search/best-region';
import { narrowed, rowsIn, type Region } from '../search/region';
import { ofAnySize, scanOf, type Scan } from '../search/scan';
import type { Study } from '../search/study';
import { asCategory } from '../table/as-category';
import { brokenUnits, type BrokenUnit } from '../table/broken-units';
import type { Unit } from '../table/design';
import { RowSet } from '../table/row-set';
import { countCodes, usedCodes } from '../table/statistics';
import { columnNamed, missingCode, take } from '../table/table';
import { meanOf } from '../table/tally';
import { printed, rowsOutside, type Printed } from './judge';
import { soundShare } from './pockets';
import { polish } from './polish';

// The chance test moves whole units, so a few that are broken outright are as extreme in every shuffle as in the data.
// They are found by their gap from all others instead, and set aside before any search.

/** The rows of broken units. */
export interface Outage extends Printed {
  readonly sign: 1 | -1;
  readonly isOutage: true;
}

/** More values that only broken units have are their names. */
const mostOwnValues = 3;

function rowsOfCells({ cells, cellCount }: Unit, some: readonly number[]): RowSet {
  const isWanted = new Uint8Array(cellCount);
  for (const cell of some) isWanted[cell] = 1;
  return RowSet.withCodes(cells, isWanted);
}

/** Of these values as they are, whatever the units. */
function plainScan(study: Study, values: Float64Array, sign: 1 | -1): Scan {
  const test = tailTest(values, { centre: 0, reach: Infinity }, { sign, beyondZero: false }, { model: 'means' });
  return {
    ...ofAnySize(
      scanOf(study, test, () => undefined),
      study,
    ),
    test,
  };
}

/** An axis's values, or either end of its range, that none of the `others` has. */
function clausesWithout(axis: Axis, others: Uint32Array): Clause[] {
  const counts = countCodes(codesOf(axis), codeCountOf(axis), others);
  const codes = range(missingCode + 1, counts.length);
  if (axis.kind === 'category') {
    const own = codes.filter((code) => counts[code] === 0);
    return own.length > mostOwnValues ? [] : own.map((code) => ({ axis, codes: [code] }));
  }
  const [least = 0, most = Infinity] = extent(codes.filter((code) => counts[code] > 0));
  return [
    { axis, from: missingCode + 1, to: least - 1 },
    { axis, from: most + 1, to: counts.length - 1 },
  ].filter(({ from, to }) => from <= to);
}

/** The conditions that select only whole units of `broken`. Of one unit alone, that would be mere coincidence. */
function sharedClauses(axes: readonly Axis[], unit: Unit, broken: RowSet): Clause[] {
  const others = RowSet.all(broken.rowCount).without(broken).indices();
  return axes
    .flatMap((axis) => clausesWithout(axis, others))
    .filter((clause) => {
      const cells = [...new Set(take(unit.cells, rowsOfClause(clause).indices()))];
      return cells.length > 1 && rowsOfCells(unit, cells).size === rowsOfClause(clause).size;
    });
}

/** Each run of consecutive times. */
function spansOf({ dataset }: Study, column: string, unit: Unit, broken: readonly BrokenUnit[]): Clause[] {
  const feature = dataset.features.find(({ name }) => name === column);
  if (!feature || feature.kind === 'category') return [];
  const [axis, cells] = [numberAxis(feature, 0, {}), new Set(broken.map(({ cell }) => cell))];
  cells.delete(missingCode);
  return [...cells]
    .filter((cell) => !cells.has(cell - 1))
    .map((first) => {
      const run = [first];
      while (cells.has(first + run.length)) run.push(first + run.length);
      const [from = 0, to = 0] = extent(rowsOfCells(unit, run).indices(), (row) => axis.ranks.codes[row]);
      return { axis, from, to };
    });
}

/** Many broken units are left to the search, where a pair of conditions selects this share of their rows and few others. */
const leastOverlap = 0.8;

function haveCommonCause(study: Study, unit: Unit, broken: readonly BrokenUnit[]): boolean {
  const { everyRow } = study.measure;
  const rows = rowsOfCells(
    unit,
    broken.map(({ cell }) => cell),
  );
  const scan = plainScan(
    study,
    new Float64Array(rows.rowCount).map((_, row) => +rows.has(row)),
    1,
  );
  const { region } = bestRegion({ ...scan, maxLength: Math.min(2, scan.maxLength) }, everyRow, 0);
  return rowsIn(everyRow, polish({ ...scan, maxLength: 2 }, everyRow, region)).jaccard(rows) >= leastOverlap;
}

/** Where several columns make the units, one of them may be their id under another name. */
function loneIds(study: Study, { kind, columns, unit }: Candidate, broken: readonly BrokenUnit[]): Clause[] {
  const { dataset } = study;
  const feature = columns
    .map((column) => asCategory(columnNamed(dataset.table, column)))
    .find((own) => kind === 'id' || usedCodes(own).length === unit.cellCount);
  if (!feature || (broken.length > mostRegions && haveCommonCause(study, unit, broken))) return [];
  const axis: Axis = { kind: 'category', feature, family: feature.name, origin: 'values', groups: [] };
  return broken.map(({ cell }) => ({ axis, codes: [feature.codes[unit.cells.indexOf(cell)]] }));
}

/** The largest first, and none that shares a row with an earlier one. */
function clausesOf(study: Study, candidate: Candidate, broken: readonly BrokenUnit[]): Clause[] {
  const { kind, columns, unit } = candidate;
  const cells = broken.map(({ cell }) => cell);
  let choices = [
    ...(kind === 'time' ? spansOf(study, columns[0], unit, broken) : loneIds(study, candidate, broken)),
    ...sharedClauses(study.settings.axes, unit, rowsOfCells(unit, cells)),
  ];
  const chosen: Clause[] = [];
  while (choices.length > 0 && chosen.length < mostRegions) {
    const best = greatest(choices, (clause) => rowsOfClause(clause).size) as Clause;
    chosen.push(best);
    choices = choices.filter((other) => rowsOfClause(other).isDisjointFrom(rowsOfClause(best)));
  }
  return chosen;
}

/** Where only a part of the broken units' rows is off, and the others are sound, that part. */
function brokenPart(study: Study, values: Float64Array, sign: 1 | -1, clause: Clause): Region {
  const { everyRow } = study.measure;
  const [rows, scan] = [rowsOfClause(clause), plainScan(study, values, sign)];
  const axes = scan.axes.filter(({ family }) => family !== clause.axis.family);
  const inner = polish({ ...scan, axes, maxLength: Math.min(1, scan.maxLength - 1) }, rows, []);
  const part = rowsIn(rows, inner);
  const [outside, between, inside] = [everyRow.without(rows), rows.without(part), part].map(
    (some) => meanOf(some.tally(scan.test.values)) ?? NaN,
  );
  return between - outside <= soundShare * (inside - outside) ? narrowed([clause], inner) : [clause];
}

export const unitsOf = ({ dataset: { design, roles } }: Study): Candidate[] =>
  (roles.units ?? []).map((info, index) => ({ ...info, unit: design.units[index] }));

/** Of some values by row, in these directions. */
export function findOutages(
  study: Study,
  valuesOf: () => Float64Array,
  signs: readonly (1 | -1)[],
  candidates = unitsOf(study),
): Outage[] {
  if (candidates.length === 0) return [];
  const values = valuesOf();
  const outages = candidates.flatMap((candidate) => {
    const broken = brokenUnits(values, candidate.unit);
    return signs.flatMap((sign) => {
      const onSide = broken.filter((each) => each.sign === sign);
      if (onSide.length === 0) return [];
      return clausesOf(study, candidate, onSide)
        .map((clause): Outage => ({ ...printed(study, brokenPart(study, values, sign, clause)), sign, isOutage: true }))
        .filter(({ rows }) => !study.options.support || rows.size >= study.settings.minRows);
    });
  });
  // A shop's customers are broken with it.
  return outages
    .sort((left, right) => right.rows.size - left.rows.size)
    .filter(({ rows }, at) => 2 * rows.countShared(rowsOutside(study, outages.slice(0, at))) > rows.size);
}
