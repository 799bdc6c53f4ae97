import { hasCode, message, UserError } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import type { Input } from '../table/input';
import { RowSet } from '../table/row-set';
import { columnNamed, take, takeColumn, takeRows, type Codes, type Column } from '../table/table';
import { parseWhere } from '../table/where';
import type { Assignment } from './assignment';
import { chooseFeatures } from './choose-features';
import { hasPlainName, hintsOf, isNamedOutput } from './column-names';
import type { Dataset, Target } from './dataset';
import { nonFeatures } from './non-features';
import { readOutcome, readRanking } from './read-free';
import { readModel } from './read-model';
import { selectRows } from './select-rows';
import { findSplit } from './split';

/** Only an `audit` needs a truth: `selections` are audited without one, and so is a `ranking`, by any score. */
export type Purpose = 'audit' | 'selections' | 'ranking' | 'rules';

function readTarget(input: Input, pool: readonly Column[], options: RoleOptions, purpose: Purpose): Assignment {
  const { table } = input;
  if (options.outcome !== undefined) return readOutcome(table, pool, columnNamed(table, options.outcome), options);
  if (options.task === 'ranking') return readRanking(input, pool, options);
  if (purpose !== 'ranking') return readModel(input, pool, options, purpose === 'audit');
  // A classifier's score can rank, and then its other metrics stay at hand; but any score will do.
  try {
    const assignment = readModel(input, pool, options, false);
    if (assignment.target.kind === 'classes' && assignment.target.model.score) return assignment;
    const { truth, prediction } = assignment.roles;
    if (assignment.target.kind === 'numbers')
      return readRanking(input, pool, { ...options, truth: truth ?? undefined, prediction: prediction ?? undefined });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return readRanking(input, pool, options);
}

/** Every typed array in a target, however deep, has an entry for each row. */
function takeArrays(part: unknown, rows: Uint32Array): unknown {
  if (ArrayBuffer.isView(part)) return take(part as Codes | Float64Array, rows);
  if (Array.isArray(part)) return part.map((each) => takeArrays(each, rows));
  if (!part || typeof part !== 'object') return part;
  return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, takeArrays(each, rows)]));
}

function narrow(dataset: Dataset, fileRows: Uint32Array): Dataset {
  const table = takeRows(dataset.table, fileRows);
  const copyOf = new Map<Column, Column>(dataset.table.columns.map((column, at) => [column, table.columns[at]]));
  const features = dataset.features.map(
    (feature) => (copyOf.get(feature) as typeof feature | undefined) ?? takeColumn(feature, fileRows),
  );
  const wereTest = dataset.testRows;
  const testRows = wereTest && RowSet.where(fileRows.length, (row) => wereTest.has(fileRows[row]));
  return { ...dataset, table, fileRows, features, target: takeArrays(dataset.target, fileRows) as Target, testRows };
}

/** Works out each column's role on the whole file, and then keeps the rows that are to be used. */
export function resolveDataset(input: Input, options: RoleOptions, purpose: Purpose): Dataset {
  const { table } = input;
  if (table.rowCount === 0) throw new UserError('noRows');
  const cohort = typeof options.where === 'string' ? parseWhere(options.where, table) : (options.where ?? []);
  const unfit = nonFeatures(table, input.joinKey);
  const given = [options.truth, options.prediction, options.score, options.baseline, options.outcome];
  const ignored = new Set(options.ignore);
  const open = table.columns.filter(({ name }) => !given.includes(name) && !ignored.has(name));
  const split = findSplit(table, open, options.split);
  // A constant or unrepeated column can still be the model's, if its name says so.
  const mayHaveRole = (column: Column): boolean => {
    const isNamed = hintsOf(column).truth >= 2 || isNamedOutput(column);
    if (column === split?.column || column.name === input.joinKey) return false;
    return ignored.has(column.name) ? isNamed && hasPlainName(column) : isNamed || !unfit.has(column);
  };
  const assignment = readTarget(input, table.columns.filter(mayHaveRole), options, purpose);

  const setAside = new Map([...unfit, ...(split ? [[split.column, 'theSplit'] as const] : []), ...assignment.reasons]);
  const choice = chooseFeatures(table, setAside, assignment.target, options);
  const wanted = purpose === 'rules' ? 'both' : options.rows;
  const { rows, ...selection } = selectRows(input, cohort, assignment.required, split, wanted);
  const { truth, prediction, score, outcome } = assignment.roles;
  const excluded = choice.roles.excluded.filter(({ column }) => ![truth, prediction, score, outcome].includes(column));
  const [weights, leaks] = (['weight', 'leak'] as const).map((code) =>
    excluded.filter(({ reason }) => hasCode(reason, code)).map(({ column }) => column),
  );
  const dataset: Dataset = {
    table,
    ...selection,
    roles: { ...assignment.roles, ...choice.roles, excluded, ...selection.roles },
    features: choice.features,
    target: assignment.target,
    notices: [
      ...assignment.notices,
      ...selection.notices,
      ...(weights.length > 0 ? [message('weightsUnused', [weights])] : []),
      ...(leaks.length > 0 ? [message('leaksSetAside', [leaks], 'include')] : []),
    ],
  };
  return rows.size < table.rowCount ? narrow(dataset, rows.indices()) : dataset;
}
