import { extent, greatest, range } from 'd3-array';
import type { UnitInfo } from '../../model/roles';
import { codeCountOf, numberAxis, type Axis } from '../features/axis';
import { rowsOfClause, type Clause } from '../features/clause';
import { tailTest } from '../measures/tail-test';
import { narrowed, rowsIn, type Region } from '../search/region';
import { ofAnySize, scanOf } from '../search/scan';
import type { Study } from '../search/study';
import { asCategory } from '../table/as-category';
import { brokenUnits, type BrokenUnit } from '../table/broken-units';
import { countUnits, type Unit } from '../table/design';
import { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { columnNamed, missingCode } from '../table/table';
import { meanOf } from '../table/tally';
import { printed, type Printed } from './judge';
import { soundShare } from './pockets';
import { polish } from './polish';

// The chance test moves whole units, so a few that are broken outright are as extreme in every shuffle as in the data.
// They are found by their gap from all others instead, and set aside before any search.

/** The rows of broken units. */
export interface Outage extends Printed {
  readonly sign: 1 | -1;
  readonly isOutage: true;
}

/** That units differ is no finding, so one that nothing but its id describes must be so many times as far out as any sound one. */
const leastLoneDistance = 10;
/** For each kind of unit and each direction. */
const mostOutages = 3;

function rowsOfCells({ cells, cellCount }: Unit, some: readonly number[]): RowSet {
  const isWanted = new Uint8Array(cellCount);
  for (const cell of some) isWanted[cell] = 1;
  return RowSet.withCodes(cells, isWanted);
}

/** The values of categories whose rows all lie in `broken`. Of one unit alone, that would be mere coincidence. */
function sharedValues(axes: readonly Axis[], unit: Unit, broken: RowSet): Clause[] {
  const others = RowSet.all(broken.rowCount).without(broken).indices();
  return axes
    .filter((axis) => axis.kind === 'category')
    .flatMap((axis) => {
      const counts = countCodes(axis.feature.codes, codeCountOf(axis), others);
      const own = range(missingCode + 1, counts.length).filter((code) => counts[code] === 0);
      // More are the units' own names.
      return own.length > mostOutages ? [] : own.map((code): Clause => ({ axis, codes: [code] }));
    })
    .filter((clause) => countUnits({ ...unit, depth: 0 }, rowsOfClause(clause).indices()) > 1);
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

function loneIds({ dataset }: Study, column: string, unit: Unit, broken: readonly BrokenUnit[]): Clause[] {
  const lone = broken.filter(({ distance }) => distance >= leastLoneDistance).slice(0, mostOutages);
  if (lone.length === 0) return [];
  const feature = asCategory(columnNamed(dataset.table, column));
  const axis: Axis = { kind: 'category', feature, family: column, origin: 'values', groups: [] };
  return lone.map(({ cell }) => ({ axis, codes: [feature.codes[unit.cells.indexOf(cell)]] }));
}

/** The largest first, and none that shares a row with an earlier one. */
function clausesOf(study: Study, { kind, columns }: UnitInfo, unit: Unit, broken: readonly BrokenUnit[]): Clause[] {
  const cells = broken.map(({ cell }) => cell);
  let choices = [
    ...sharedValues(study.settings.axes, unit, rowsOfCells(unit, cells)),
    ...(kind === 'values' ? [] : (kind === 'time' ? spansOf : loneIds)(study, columns[0], unit, broken)),
  ];
  const chosen: Clause[] = [];
  while (choices.length > 0 && chosen.length < mostOutages) {
    const best = greatest(choices, (clause) => rowsOfClause(clause).size) as Clause;
    chosen.push(best);
    choices = choices.filter((other) => rowsOfClause(other).isDisjointFrom(rowsOfClause(best)));
  }
  return chosen;
}

/** Where only a part of the broken units' rows is off, and the others are sound, that part. */
function brokenPart(study: Study, values: Float64Array, sign: 1 | -1, clause: Clause): Region {
  const { everyRow } = study.measure;
  const test = tailTest(values, { centre: 0, reach: Infinity }, { sign, beyondZero: false }, { model: 'means' });
  const rows = rowsOfClause(clause);
  const scan = {
    ...ofAnySize(
      scanOf(study, test, () => undefined),
      study,
    ),
    test,
  };
  const axes = scan.axes.filter(({ family }) => family !== clause.axis.family);
  const inner = polish({ ...scan, axes, maxLength: Math.min(1, scan.maxLength - 1) }, rows, []);
  const part = rowsIn(rows, inner);
  const [outside, between, inside] = [everyRow.without(rows), rows.without(part), part].map(
    (some) => meanOf(some.tally(test.values)) ?? NaN,
  );
  return between - outside <= soundShare * (inside - outside) ? narrowed([clause], inner) : [clause];
}

/** Of the `values` by row, in these directions. */
export function findOutages(study: Study, values: () => Float64Array, signs: readonly (1 | -1)[]): Outage[] {
  const { design, roles } = study.dataset;
  return design.units.flatMap((unit, index) => {
    const [own, info] = [values(), roles.units?.[index]];
    const broken = brokenUnits(own, unit);
    return signs.flatMap((sign) => {
      const onSide = broken.filter((each) => each.sign === sign);
      if (!info || onSide.length === 0) return [];
      return clausesOf(study, info, unit, onSide)
        .map((clause): Outage => ({ ...printed(study, brokenPart(study, own, sign, clause)), sign, isOutage: true }))
        .filter(({ rows }) => !study.options.support || rows.size >= study.settings.minRows);
    });
  });
}
