import { sum } from 'd3-array';
import type { Condition } from '../../model/condition';
import { hasCode } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import type { Dataset } from '../roles/dataset';
import { isDenied } from '../roles/columns/given';
import { isId, namesTime } from '../roles/units/candidates';
import { unitOfColumns } from '../roles/units/keys';
import { evaluate, onFormulas, type Formula } from '../table/formula';
import type { Input } from '../table/input';
import { matchRows } from '../table/match-rows';
import type { Draw, Population } from '../table/population';
import { countCodes } from '../table/statistics';
import { cellText, columnNamed, type Table } from '../table/table';
import { not, sourcesOf } from './sources';

const { choose } = onFormulas;

/** Rows outside the audited ones get this share of a sample, since the roles are worked out on them too. */
const outsideShare = 0.1;
/** An outcome that is rarer than the first share is drawn until it has the second, or all of it is there. */
const [rareShare, raisedShare] = [0.02, 0.1];
/** Where fewer whole units would fill a sample, it takes some rows of each unit instead. */
const leastWholeUnits = 200;

/** A sample of mostly these `rows`. */
function drawOf(
  { sampleRows, rows: all }: Population,
  meets: readonly Condition[],
  rows: number,
  inside?: (chance: number) => Formula,
): Formula {
  const chance = Math.min(1, sampleRows / rows);
  const own = inside?.(chance) ?? chance;
  return meets.length === 0 ? own : choose({ meets }, own, (outsideShare * sampleRows) / all);
}

/** Nothing where the first sample holds enough of the cohort. It takes one pass to count it. */
export async function cohortDraw(
  population: Population,
  { table }: Input,
  meets: readonly Condition[],
): Promise<Draw | undefined> {
  if (2 * matchRows(table, meets).size > table.rowCount) return undefined;
  const [{ sums }] = await population.sum({ keys: [], sums: [[{ meets }]] }, table);
  return sums[0] > 0 ? { chance: drawOf(population, meets, sums[0]) } : undefined;
}

/** The size of the unit that a row lies in, on average, from how often two rows of a sample share one. */
function unitSize(table: Table, names: readonly string[], chance: number): number {
  const columns = names.map((name) => columnNamed(table, name));
  const { cells, cellCount } = unitOfColumns(columns);
  const counts = countCodes(cells.filter((_, row) => cellText(columns[0], row) !== null) as typeof cells, cellCount);
  return 1 + sum(counts, (count) => count * (count - 1)) / table.rowCount / chance;
}

/** The largest that fits. A few rows of each are too few to show that they belong together, so any repeating id counts. */
function wholeUnit(
  { table, roles }: { table: Table; roles?: Dataset['roles'] },
  { unit, ignore }: RoleOptions,
  chance: number,
  room: number,
): string[] | undefined {
  if (roles?.query !== undefined) return [roles.query];
  if (unit?.length === 0 || isDenied(table, unit?.join())) return undefined;
  const found = (roles?.units ?? []).flatMap(({ kind, columns }) => (kind === 'time' ? [] : [columns]));
  const named = unit
    ? []
    : table.columns.filter((column) => isId(column) && !ignore?.includes(column.name)).map(({ name }) => [name]);
  return [found, named]
    .flatMap((candidates) =>
      candidates
        .filter((names) => !names.some((name) => namesTime(columnNamed(table, name))))
        .map((names) => ({ names, size: unitSize(table, names, chance) }))
        .filter(({ size }) => size > 1 && size * leastWholeUnits <= room)
        .sort((left, right) => right.size - left.size),
    )
    .at(0)?.names;
}

/** The flags of what may be rare: each of two classes, and a mistake. */
function outcomesOf(dataset: Dataset): Formula[] {
  const [{ target }, sources] = [dataset, sourcesOf(dataset)];
  if (target.kind === 'outcome') {
    const isYesNo = target.values.every((value) => value === 0 || value === 1);
    const flag = isYesNo ? onFormulas.isUpTo(0.5, sources.numbers(target.values)) : NaN;
    return [flag, not(flag)];
  }
  if (target.kind !== 'classes' || !target.truth || dataset.queries) return [];
  const { truth, classes, model } = target;
  return [
    ...(classes.length === 2 ? [0, 1] : []).map((code) => sources.isClass(truth, code)),
    not(sources.agree(truth, model.predicted)),
  ];
}

/** Where two models have a row each for a case: a sample that keeps those rows together. */
export function casesDraw({ sampleRows, rows }: Population, dataset?: Dataset): Draw | undefined {
  const unit = dataset?.notices.find((notice) => hasCode(notice, 'casesPaired'))?.params[1] as string[] | undefined;
  return unit && { chance: Math.min(1, sampleRows / rows), unit };
}

/** Where a sample's roles are unclear, those of whole units may not be, as in a log of several models. */
export function unitsDraw(population: Population, input: Input, options: RoleOptions): Draw | undefined {
  const chance = Math.min(1, population.sampleRows / population.rows);
  const unit = wholeUnit(input, options, chance, population.sampleRows);
  return unit && { chance, unit };
}

/** A better sample than the one of `dataset`, if there is one: of the audited rows, of whole units, and with enough of a rare outcome. */
export function finalDraw(
  population: Population,
  input: Input,
  dataset: Dataset,
  options: RoleOptions,
): Draw | undefined {
  const { table, fileRows, due: { scope = [] } = {} } = dataset;
  const chance = input.sample?.chances[fileRows?.[0] ?? 0] ?? 1;
  const dueRows = matchRows(input.table, scope).size;
  const unit = chance < 1 ? wholeUnit(dataset, options, chance, population.sampleRows) : undefined;
  const rare = outcomesOf(dataset)
    .map((flag) => ({ flag, values: evaluate(table, flag) }))
    .map(({ flag, values }) => ({ flag, count: values.some(Number.isNaN) ? NaN : sum(values) }))
    .find(({ count }) => count < rareShare * table.rowCount);
  if (chance === 1 || (!unit && !rare && 2 * dueRows > population.sampleRows)) return undefined;
  const raised =
    rare &&
    ((usual: number): Formula => {
      // A count of a few is uncertain, and too high a chance would overfill the sample.
      const most = (rare.count + 2 * Math.sqrt(rare.count) + 3) / chance;
      return choose(
        onFormulas.orElse(rare.flag, 0),
        Math.max(usual, Math.min(1, (raisedShare * population.sampleRows) / most)),
        usual,
      );
    });
  return { chance: drawOf(population, scope, dueRows / chance, raised), ...(unit && { unit }) };
}
