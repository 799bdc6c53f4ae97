import { hasCode, message } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import { UserError } from '../../model/user-error';
import type { Input } from '../table/input';
import { RowSet } from '../table/row-set';
import { columnNamed, type Codes, type Column } from '../table/table';
import { take, takeColumn, takeRows } from '../table/take-rows';
import { parseWhere } from '../table/where';
import type { Assignment } from './assignment';
import { chooseFeatures } from './choose-features';
import { hintsOf } from './column-names';
import type { ClassModel, Dataset, Target } from './dataset';
import { isNamedOutput } from './find-outputs';
import { nonFeatures } from './non-features';
import { readOutcome, readRanking } from './read-free';
import { readModel } from './read-model';
import { selectRows } from './select-rows';
import { findSplit } from './split';

/** Only an `audit` needs a truth: `selections` are audited without one, and so is a `ranking`, by any score. */
export type Purpose = 'audit' | 'selections' | 'ranking' | 'rules';

function readTarget(input: Input, pool: readonly Column[], options: RoleOptions, purpose: Purpose): Assignment {
  const { table, baselineTable } = input;
  if (options.outcome !== undefined) return readOutcome(table, pool, columnNamed(table, options.outcome), options);
  if (options.task === 'ranking') return readRanking(table, pool, options, baselineTable);
  const request = { options, pool, needsTruth: purpose === 'audit' };
  if (purpose !== 'ranking') return readModel(input, request);
  // A classifier's score can rank, and then its other metrics stay at hand; but any score will do.
  try {
    const assignment = readModel(input, request);
    if (assignment.target.kind === 'classes' && assignment.target.model.score) return assignment;
    const { truth, prediction } = assignment.roles;
    if (assignment.target.kind === 'numbers')
      return readRanking(
        table,
        pool,
        { ...options, truth: truth ?? undefined, prediction: prediction ?? undefined },
        baselineTable,
      );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return readRanking(table, pool, options, baselineTable);
}

function takeTarget(target: Target, rows: Uint32Array): Target {
  const some = <Values extends Codes | Float64Array>(values?: Values): Values | undefined =>
    values && take(values, rows);
  if (target.kind === 'outcome') return { ...target, values: take(target.values, rows) };
  if (target.kind === 'numbers')
    return { ...target, truth: some(target.truth), model: take(target.model, rows), baseline: some(target.baseline) };
  const takeModel = ({ predicted, score, probabilities, confidence }: ClassModel): ClassModel => ({
    predicted: take(predicted, rows),
    score: some(score),
    probabilities: probabilities?.map((values) => take(values, rows)),
    confidence: some(confidence),
  });
  return {
    ...target,
    truth: some(target.truth),
    model: takeModel(target.model),
    baseline: target.baseline && takeModel(target.baseline),
  };
}

function narrow(dataset: Dataset, fileRows: Uint32Array): Dataset {
  const table = takeRows(dataset.table, fileRows);
  const copyOf = new Map<Column, Column>(dataset.table.columns.map((column, at) => [column, table.columns[at]]));
  const features = dataset.features.map(
    (feature) => (copyOf.get(feature) as typeof feature | undefined) ?? takeColumn(feature, fileRows),
  );
  const wereTest = dataset.testRows;
  const testRows = wereTest && RowSet.where(fileRows.length, (row) => wereTest.has(fileRows[row]));
  return { ...dataset, table, fileRows, features, target: takeTarget(dataset.target, fileRows), testRows };
}

/** Works out each column's role on the whole file, and then keeps the rows that are to be used. */
export function resolveDataset(input: Input, options: RoleOptions, purpose: Purpose): Dataset {
  const { table } = input;
  if (table.rowCount === 0) throw new UserError('noRows');
  const cohort = typeof options.where === 'string' ? parseWhere(options.where, table) : (options.where ?? []);
  const unfit = nonFeatures(table, input.joinKey);
  const given = [options.truth, options.prediction, options.score, options.baseline, options.outcome];
  const ignored = new Set(options.ignore);
  const split = findSplit(
    table,
    table.columns.filter(({ name }) => !given.includes(name) && !ignored.has(name)),
    options.split,
  );
  // A constant or unrepeated column can still be the model's, if its name says so.
  const mayHaveRole = (column: Column): boolean => {
    const { truth, subject } = hintsOf(column);
    const isNamed = truth >= 2 || isNamedOutput(column);
    if (column === split?.column || column.name === input.joinKey) return false;
    return ignored.has(column.name) ? isNamed && subject.length === 0 : isNamed || !unfit.has(column);
  };
  const assignment = readTarget(input, table.columns.filter(mayHaveRole), options, purpose);

  const setAside = new Map([...unfit, ...(split ? [[split.column, 'theSplit'] as const] : []), ...assignment.reasons]);
  const choice = chooseFeatures(table, setAside, assignment.target, options);
  const selection = selectRows(input, {
    cohort,
    required: assignment.required,
    split,
    rows: purpose === 'rules' ? 'both' : options.rows,
  });
  const { truth, prediction, score, outcome } = assignment.roles;
  const excluded = choice.roles.excluded.filter(({ column }) => ![truth, prediction, score, outcome].includes(column));
  const [weights, leaks] = (['weight', 'leak'] as const).map((code) =>
    excluded.filter(({ reason }) => hasCode(reason, code)).map(({ column }) => column),
  );
  const dataset: Dataset = {
    table,
    skippedRows: selection.skippedRows,
    roles: { ...assignment.roles, ...choice.roles, excluded, ...(selection.split && { split: selection.split }) },
    features: choice.features,
    target: assignment.target,
    testRows: selection.testRows,
    scope: selection.scope,
    notices: [
      ...assignment.notices,
      ...selection.notices,
      ...(weights.length > 0 ? [message('weightsUnused', [weights])] : []),
      ...(leaks.length > 0 ? [message('leaksSetAside', [leaks], 'include')] : []),
    ],
  };
  return selection.rows.size < table.rowCount ? narrow(dataset, selection.rows.indices()) : dataset;
}
