import { hasCode, message, UserError } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import type { Input } from '../table/input';
import { RowSet } from '../table/row-set';
import { independentRows } from '../table/design';
import { columnNamed, namesOf, take, takeColumn, takeRows, type Codes, type Column } from '../table/table';
import { parseWhere } from '../table/where';
import { attempt, type Assignment } from './assignment';
import { chooseFeatures } from './choose-features';
import { hasPlainName, hintsOf, isNamedOutput } from './column-names';
import { rankingOf, type Dataset, type Target } from './dataset';
import { holdsGrades, queryColumn, withQueries } from './queries';
import { readBounded } from './read-bounded';
import { withDesign } from './sampling';
import { weightColumn } from './weights';
import { nonFeatures } from './non-features';
import { readOutcome, readRanking } from './read-free';
import { readModel } from './read-model';
import { filledTarget, lackingOutputs, missingTarget } from './missing-outputs';
import { checkPairings, isPairingDoubtful } from './pairing';
import { rowsWithValue, selectRows } from './select-rows';
import { findSplit } from './split';

/**
 * An `audit` needs a truth: `selections` are audited without one, and so is a `ranking`, by any score. `queries` are
 * each judged by their order. With `any`, no metric was named, and the file decides between the first and the last.
 */
export type Purpose = 'any' | 'audit' | 'selections' | 'ranking' | 'queries' | 'rules';

function readTarget(
  input: Input,
  pool: readonly Column[],
  options: RoleOptions,
  purpose: Purpose,
  hasQueries: boolean,
): Assignment {
  const { table } = input;
  const asRanking = (given = options): Assignment => readRanking(input, pool, given, hasQueries);
  const asModel = (): Assignment => readBounded(input, pool, options, purpose === 'audit' || purpose === 'any');
  if (options.outcome !== undefined) return readOutcome(table, pool, columnNamed(table, options.outcome), options);
  if (options.task === 'ranking') return asRanking();
  const wantsOrder =
    purpose === 'ranking' || purpose === 'queries' || (purpose === 'any' && hasQueries && options.query !== undefined);
  if (!wantsOrder) {
    if (purpose !== 'any' || !hasQueries || options.task) return asModel();
    const model = attempt(asModel);
    const isGraded = model?.target.kind === 'numbers' && holdsGrades(columnNamed(table, String(model.roles.truth)));
    const ranking = model && !isGraded ? undefined : attempt(asRanking);
    return ranking?.roles.truth ? ranking : (model ?? asModel());
  }
  // A classifier's score can rank, and then its other metrics stay at hand; but any score will do.
  const model = attempt(() => readModel(input, pool, options, false));
  if (model?.target.kind === 'classes' && model.target.model.score && (model.target.truth || !hasQueries)) return model;
  if (model?.target.kind !== 'numbers') return asRanking();
  return asRanking({
    ...options,
    truth: model.roles.truth ?? undefined,
    prediction: model.roles.prediction ?? undefined,
  });
}

/** Every typed array in a target, however deep, has an entry for each row. */
function takeArrays(part: unknown, rows: Uint32Array): unknown {
  if (ArrayBuffer.isView(part)) return take(part as Codes | Float64Array, rows);
  if (Array.isArray(part)) return part.map((each) => takeArrays(each, rows));
  if (!part || typeof part !== 'object') return part;
  return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, takeArrays(each, rows)]));
}

function narrow(dataset: Dataset, rows: RowSet): Dataset {
  if (rows.size === rows.rowCount) return dataset;
  const fileRows = rows.indices();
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
export function resolveDataset(
  input: Input,
  options: RoleOptions,
  purpose: Purpose,
  view?: 'missing' | 'filled',
): Dataset {
  const { table } = input;
  if (table.rowCount === 0) throw new UserError('noRows');
  const cohort = typeof options.where === 'string' ? parseWhere(options.where, table) : (options.where ?? []);
  const unfit = nonFeatures(table, input.joinKey);
  const given = [options.truth, options.prediction, options.score, options.baseline, options.outcome];
  const ignored = new Set(options.ignore);
  const open = table.columns.filter(({ name }) => !given.includes(name) && !ignored.has(name));
  const split = findSplit(table, open, options.split);
  const weight = weightColumn(table, open, options);
  const query = options.outcome === undefined ? queryColumn(table, options) : undefined;
  if (weight) unfit.set(weight, 'weight');
  // A constant or unrepeated column can still be the model's, if its name says so.
  const mayHaveRole = (column: Column): boolean => {
    const isNamed = hintsOf(column).truth >= 2 || isNamedOutput(column);
    if (column === split?.column || column === weight || column === query || column.name === input.joinKey)
      return false;
    return ignored.has(column.name) ? isNamed && hasPlainName(column) : isNamed || !unfit.has(column);
  };
  const assignment = readTarget(input, table.columns.filter(mayHaveRole), options, purpose, query !== undefined);

  const setAside = new Map([...unfit, ...(split ? [[split.column, 'theSplit'] as const] : []), ...assignment.reasons]);
  const choice = chooseFeatures(table, setAside, assignment.target, options);
  const wanted = purpose === 'rules' ? 'both' : options.rows;
  const { rows: usable, due, ...selection } = selectRows(input, cohort, assignment.required, split, wanted);
  const lacking = lackingOutputs(table, assignment, due.rows);
  const { truth, prediction, score, outcome } = assignment.roles;
  const excluded = choice.roles.excluded.filter(({ column }) => ![truth, prediction, score, outcome].includes(column));
  const [weights, leaks] = (['weight', 'leak'] as const).map((code) =>
    excluded.filter(({ reason }) => hasCode(reason, code)).map(({ column }) => column),
  );
  const roles = { ...assignment.roles, ...choice.roles, excluded, ...selection.roles };
  const baselineOutputs = namesOf(assignment.required.filter((column) => !table.columns.includes(column)));
  const whole: Dataset = {
    table,
    design: independentRows,
    ...selection,
    roles,
    features: choice.features,
    target: view === 'filled' ? filledTarget(assignment) : assignment.target,
    ...(lacking.length > 0 && { lacking: [...new Set(namesOf(lacking))] }),
    ...(isPairingDoubtful(input, roles, assignment.required) && { isPairingDoubtful: true }),
    notices: [
      ...(view ? [] : checkPairings(input, roles, baselineOutputs)),
      ...assignment.notices,
      ...selection.notices,
      ...(weights.length > 0 && !weight && options.weight === undefined
        ? [message('weightsUnused', [weights], 'weight')]
        : []),
      ...(leaks.length > 0 ? [message('leaksSetAside', [leaks], 'include')] : []),
    ],
  };
  const modelColumns = new Set([...namesOf([...assignment.reasons.keys()]), ...leaks, ...weights]);
  if (view === 'missing') {
    const target = missingTarget(lacking, table.rowCount);
    return withDesign(
      narrow({ ...whole, target, scope: due.scope }, due.rows),
      { modelColumns, isOfOutput: false },
      options,
    );
  }
  const rows =
    view === 'filled'
      ? assignment.required
          .filter((column) => table.columns.includes(column) && [truth, outcome].includes(column.name))
          .reduce((some, column) => some.and(rowsWithValue(column, table.rowCount)), due.rows)
      : usable;
  const used = narrow(whole, rows);
  const isRanked = assignment.roles.task === 'ranking' || options.query !== undefined;
  const isPerQuery = rankingOf(used.target) !== undefined && (purpose === 'queries' || (purpose === 'any' && isRanked));
  const dataset = query ? withQueries(used, query, isPerQuery) : used;
  return withDesign(
    dataset,
    { weight, modelColumns, isOfOutput: purpose === 'selections' || purpose === 'ranking' },
    options,
  );
}
