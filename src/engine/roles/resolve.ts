import type { RoleOptions } from '../../model/options/roles';
import type { Roles } from '../../model/roles';
import { UserError } from '../../model/user-error';
import type { Input } from '../table/input';
import { columnNamed, matchRows } from '../table/match-rows';
import type { Column } from '../table/table';
import { rowsOfMask, takeRows } from '../table/take-rows';
import { asCategory } from './as-category';
import type { Dataset, Feature, Target } from './dataset';

export function resolveDataset(input: Input, options: RoleOptions, purpose: 'audit' | 'rules'): Dataset {
  let { table } = input;
  const find = (given: string | undefined, pattern: RegExp): string | undefined =>
    given === undefined ? table.columns.find(({ name }) => pattern.test(name))?.name : columnNamed(table, given).name;
  const truth = find(options.truth, /^(y_true|label|actual|expected|target|truth)$/i);
  const prediction = find(options.prediction, /^(y_pred|pred|predicted|prediction)$/i);
  const score = find(options.score, /^(y_score|y_pred_proba|score)$/i);
  const split = find(options.split, /^split$/i);
  if (!truth || !prediction) throw new UserError('Name the columns with --truth and --prediction.');
  const inTest = split === undefined ? [] : [{ column: split, in: ['test'] }];
  const scope = purpose === 'audit' ? inTest : [];
  const fileRows = scope.length > 0 ? rowsOfMask(matchRows(table, scope)) : undefined;
  if (fileRows) table = takeRows(table, fileRows);
  const [actual, predicted, scores] = [truth, prediction, score].map((name) =>
    table.columns.find((column) => column.name === name),
  );
  const numbers = (column?: Column): Float64Array | undefined =>
    column?.kind === 'number' ? column.values : undefined;
  const model = numbers(predicted);
  let target: Target;
  if (model && new Set(model.subarray(0, 2000)).size > 20) target = { kind: 'numbers', truth: numbers(actual), model };
  else {
    const sides = [truth, prediction].map((name) => asCategory(columnNamed(table, name)));
    const classes = [...new Set(sides.flatMap(({ levels }) => levels.slice(1)))].sort();
    const [truthCodes, predictedCodes] = sides.map(({ codes, levels }) =>
      codes.map((code) => classes.indexOf(levels[code])),
    );
    const positive =
      options.positive === undefined ? (classes.length === 2 ? 1 : undefined) : classes.indexOf(options.positive);
    target = {
      kind: 'classes',
      classes,
      positive,
      truth: truthCodes,
      model: { predicted: predictedCodes, score: numbers(scores) },
    };
  }
  const taken = [truth, prediction, score, split, ...(options.ignore ?? [])];
  const features = table.columns
    .filter((column): column is Feature => column.kind !== 'text')
    .filter(({ name }) => options.columns?.includes(name) ?? !taken.includes(name))
    .map((column) => (options.categorical?.includes(column.name) ? asCategory(column) : column));
  const roles: Roles = {
    task: target.kind !== 'classes' ? 'regression' : target.classes.length > 2 ? 'multiclass' : 'binary',
    truth,
    prediction,
    score: score ?? null,
    features: features.map(({ name }) => name),
    excluded: [],
    ...(target.kind === 'classes' && { classes: [...target.classes], positive: target.classes[target.positive ?? -1] }),
    ...(split !== undefined && { split: { column: split, audited: purpose === 'audit' ? 'test' : 'all' } }),
  };
  const isTest = purpose === 'rules' && split !== undefined ? matchRows(table, inTest) : undefined;
  return { table, fileRows, skippedRows: 0, roles, features, target, isTest, scope, notices: [] };
}
