import { message, UserError, type Message } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { labelKey } from '../../table/labels';
import { rangeOf, usedCodes } from '../../table/statistics';
import { isNumber, type Column, type NumberColumn } from '../../table/table';
import { attempt, type Assignment } from '../assignment';
import { boundFamilies, endsOf, familiesOf, givenFamily, quantileLevel, type BoundFamily } from './bounds';
import type { Range } from '../dataset';
import { isDenied, none } from '../columns/given';

/** The first word in a column that is otherwise of numbers, which a reader has then had to keep as text. */
export function strayText(column: Column): string | undefined {
  if (column.kind !== 'category') return undefined;
  const levels = usedCodes(column).map((code) => column.levels[code]);
  const stray = levels.filter((level) => Number.isNaN(Number(labelKey(level))));
  return levels.length > 20 && stray.length < levels.length / 4 ? stray.sort()[0] : undefined;
}

function asNumbers(column: Column): NumberColumn {
  if (isNumber(column)) return column;
  throw new UserError('noRegression', [column.name, strayText(column) ?? null]);
}

function scaleNotices(truth: NumberColumn, output: NumberColumn): Message[] {
  const [actual, predicted] = [rangeOf(truth), rangeOf(output)];
  const overlap = predicted.most >= actual.least && predicted.least <= actual.most;
  return overlap ? [] : [message('otherScale', [output.name, truth.name])];
}

/** The first family is the interval. A prediction that is itself an outer quantile stands alone, and any other is the median. */
function rangeAround(prediction: NumberColumn, families: readonly BoundFamily[], given: number | undefined): Range {
  const own = { level: given ?? quantileLevel(prediction) ?? 0.5, values: prediction.values };
  if (families.length === 0) return { quantiles: [own] };
  const [lower, upper] = endsOf(families[0]);
  const others = families
    .filter(({ stem }) => stem === families[0].stem && own.level === 0.5)
    .flatMap(({ bounds }) => bounds)
    .flatMap(({ level = 0.5, column }) => (level === 0.5 ? [] : { level, values: column.values }));
  return { interval: { lower, upper }, quantiles: [own, ...others].sort((left, right) => left.level - right.level) };
}

/** Two models are compared on the levels that both have. */
const onLevelsOf = (range: Range, other: Range = range): Range => ({
  ...range,
  quantiles: range.quantiles.filter(({ level }) => other.quantiles.some((own) => own.level === level)),
});

/** A regression with its intervals and quantiles. `outputs` are the model's and the baseline's; `rivals` have bounds too. */
export function readNumbers(
  { table, baselineTable }: Input,
  actual: Column | undefined,
  outputs: readonly Column[],
  rivals: readonly { column: Column }[],
  options: RoleOptions,
): Assignment {
  if ((options.unlabelled ?? none) !== none) throw new UserError('noClassesToSkip', [], 'unlabelled');
  const [own, baseline] = outputs.map(asNumbers) as [NumberColumn, NumberColumn?];
  const truth = actual && asNumbers(actual);
  const isOpen = (column: Column): boolean => column !== truth && !options.ignore?.includes(column.name);
  const found = [options.lower, options.upper].some((end) => isDenied(table, end))
    ? []
    : boundFamilies(table.columns.filter(isOpen));
  const around = (output: NumberColumn, families = found): BoundFamily[] =>
    familiesOf(output, truth?.name ?? null, families);
  const given = givenFamily(table, options);
  const ours = given ? [given] : around(own);
  const aroundBaseline = (output: NumberColumn): BoundFamily[] =>
    baselineTable
      ? [
          attempt(() => givenFamily(baselineTable, options)) ?? [],
          around(output, boundFamilies(baselineTable.columns)),
        ].flat()
      : around(output).filter(({ stem }) => stem !== ours.at(0)?.stem);
  const theirs = baseline ? aroundBaseline(baseline) : [];
  const whole = baseline && rangeAround(baseline, theirs, options.quantile);
  const range = onLevelsOf(rangeAround(own, ours, options.quantile), whole);
  const [low, high] = [ours.at(0)?.bounds.at(0), ours.at(0)?.bounds.at(-1)];
  const levels = range.quantiles.map(({ level }) => level);
  const models = [own, ...rivals.map(({ column }) => column).filter(isNumber)];
  const families = [...ours, ...theirs, ...models.flatMap((output) => around(output))];
  const ranges = { range, baselineRange: whole && onLevelsOf(whole, range) };
  return {
    target: { kind: 'numbers', truth: truth?.values, model: own.values, baseline: baseline?.values, ...ranges },
    roles: {
      task: 'regression',
      truth: truth?.name ?? null,
      prediction: own.name,
      score: null,
      ...(low && high && { lower: low.column.name, upper: high.column.name }),
      ...(low?.level && high?.level && { nominalCoverage: Number((high.level - low.level).toFixed(9)) }),
      ...(levels.join() !== '0.5' && { quantiles: levels }),
    },
    reasons: new Map(families.flatMap(({ bounds }) => bounds.map(({ column }) => [column, 'ownBound']))),
    required: truth ? [truth, ...outputs] : outputs,
    notices: truth ? outputs.flatMap((output) => scaleNotices(truth, asNumbers(output))) : [],
  };
}
