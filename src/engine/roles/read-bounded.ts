import { UserError, type PlainCode } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import type { Roles } from '../../model/roles';
import type { Input } from '../table/input';
import { isNumber, namesOf, type Column, type NumberColumn } from '../table/table';
import { attempt, type Assignment } from './assignment';
import {
  boundFamilies,
  centresOf,
  familiesOf,
  givenFamily,
  quantileLevel,
  type Bound,
  type BoundFamily,
} from './bounds';
import type { Range } from './dataset';
import { readModel } from './read-model';

const boundsOf = (families: readonly BoundFamily[]): Bound[] => families.flatMap(({ bounds }) => bounds);
const columnsOf = (families: readonly BoundFamily[]): NumberColumn[] => boundsOf(families).map(({ column }) => column);
const endsOf = ({ bounds }: BoundFamily): Bound[] => [bounds[0], bounds[bounds.length - 1]];

/** The first family is the interval. A prediction that is itself an outer quantile stands alone, and any other is the median. */
function rangeOf(prediction: NumberColumn, families: readonly BoundFamily[], given: number | undefined): Range {
  const level = given ?? quantileLevel(prediction) ?? 0.5;
  const own = { level, values: prediction.values };
  if (families.length === 0) return { quantiles: [own] };
  const [lower, upper] = endsOf(families[0]).map(({ column }) => column.values);
  const others = boundsOf(families.filter(({ stem }) => stem === families[0].stem && level === 0.5)).flatMap((bound) =>
    bound.level === undefined || bound.level === 0.5 ? [] : { level: bound.level, values: bound.column.values },
  );
  return { interval: { lower, upper }, quantiles: [own, ...others].sort((left, right) => left.level - right.level) };
}

/** Two models are compared on the levels that both have. */
const onLevelsOf = (range: Range, other: Range = range): Range => ({
  ...range,
  quantiles: range.quantiles.filter(({ level }) => other.quantiles.some((own) => own.level === level)),
});

function rolesOf(family: BoundFamily | undefined, { quantiles }: Range): Partial<Roles> {
  const levels = quantiles.map(({ level }) => level);
  const [low, high] = family ? endsOf(family) : [];
  return {
    ...(family && { lower: low.column.name, upper: high.column.name }),
    ...(low?.level && high.level && { nominalCoverage: Number((high.level - low.level).toFixed(9)) }),
    ...(levels.join() !== '0.5' && { quantiles: levels }),
  };
}

/** Where no name says which column is the prediction, it is the one that the bounds stand around. */
function readAround(
  input: Input,
  pool: readonly Column[],
  centres: readonly Column[],
  options: RoleOptions,
  needsTruth: boolean,
): Assignment {
  const read = (prediction = options.prediction): Assignment =>
    readModel(input, pool, { ...options, prediction }, needsTruth);
  if (centres.length === 0 || (options.prediction ?? options.score) !== undefined) return read();
  const named = attempt(read);
  if (named) return named;
  const around = attempt(() => read(centres[0].name));
  if (around?.target.kind !== 'numbers') return read();
  if (centres.length > 1) throw new UserError('severalModels', [], 'prediction').offering(namesOf(centres));
  return around;
}

/** As `readModel`, with the intervals and quantiles that a regression gives beside its prediction. */
export function readBounded(
  input: Input,
  pool: readonly Column[],
  options: RoleOptions,
  needsTruth: boolean,
): Assignment {
  const { table, baselineTable } = input;
  const given = [givenFamily(table, options) ?? []].flat();
  const found = boundFamilies(
    table.columns.filter(({ name }) => name !== options.truth && !options.ignore?.includes(name)),
  );
  const bounds: Column[] = columnsOf([...given, ...found]);
  const centres = [...new Set(found.flatMap((family) => centresOf(family, pool)))];
  const free = pool.filter((column) => centres.includes(column) || !bounds.includes(column));
  const assignment = readAround(
    input,
    free,
    centres.filter(({ name }) => name !== options.baseline),
    options,
    needsTruth,
  );

  const { target, roles } = assignment;
  if (target.kind !== 'numbers') return assignment;
  const numbers = [...table.columns, ...(baselineTable?.columns ?? [])].filter(isNumber);
  const [own, baseline] = [target.model, target.baseline].map((values) =>
    numbers.find((column) => column.values === values),
  );
  if (!own) return assignment;
  const ours = given.length > 0 ? given : familiesOf(own, roles.truth, found);
  const left = baselineTable
    ? [attempt(() => givenFamily(baselineTable, options)) ?? [], boundFamilies(baselineTable.columns)].flat()
    : found.filter(({ stem }) => stem !== ours.at(0)?.stem);
  const theirs = baseline ? [...left.filter(({ isGiven }) => isGiven), ...familiesOf(baseline, roles.truth, left)] : [];
  const whole = baseline && rangeOf(baseline, theirs, options.quantile);
  const range = onLevelsOf(rangeOf(own, ours, options.quantile), whole);
  const outputs = [
    own,
    ...[...assignment.reasons].flatMap(([column, reason]) =>
      reason === 'rivalOutput' && isNumber(column) ? column : [],
    ),
  ];
  const setAside = columnsOf([
    ...ours,
    ...theirs,
    ...outputs.flatMap((output) => familiesOf(output, roles.truth, found)),
  ]);
  return {
    ...assignment,
    target: { ...target, range, baselineRange: whole && onLevelsOf(whole, range) },
    roles: { ...roles, ...rolesOf(ours.at(0), range) },
    reasons: new Map<Column, PlainCode>([
      ...setAside.map((column) => [column, 'ownBound'] as const),
      ...assignment.reasons,
    ]),
  };
}
