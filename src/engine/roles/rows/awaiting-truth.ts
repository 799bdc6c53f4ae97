import { UserError } from '../../../model/message';
import type { RowSet } from '../../table/row-set';
import { countCodes } from '../../table/statistics';
import { columnNamed, type Column, type Table } from '../../table/table';
import type { Assignment } from '../assignment';
import { hintsOf } from '../columns/column-names';
import { rowsWithValue } from './select-rows';

/** Where none of the `audited` rows has a truth yet, the model's output is the outcome. Otherwise it is left as it is. */
export function unlessTruthIsDue(
  table: Table,
  assignment: Assignment,
  audited: RowSet,
  open: readonly Column[],
): Assignment {
  const { target, roles, required } = assignment;
  if (roles.truth === null || target.kind === 'outcome') return assignment;
  const truth = columnNamed(table, roles.truth);
  const isAudited = (column: Column): boolean => !rowsWithValue(column, table.rowCount).isDisjointFrom(audited);
  if (audited.size === 0 || isAudited(truth)) return assignment;
  const hasTruth = rowsWithValue(truth, table.rowCount);
  const namesake = open.find(
    (column) =>
      hintsOf(column).truth >= 2 && isAudited(column) && rowsWithValue(column, table.rowCount).isDisjointFrom(hasTruth),
  );
  if (namesake) throw new UserError('renamedTruth', [truth.name, namesake.name]);
  const withOutcome = (outcome: string | null, values: Float64Array, label?: string): Assignment => ({
    ...assignment,
    target: { kind: 'outcome', values, isMerit: false, awaitsTruth: { label } },
    roles: { ...roles, outcome: outcome ?? undefined },
    required: required.filter((column) => column !== truth),
  });
  if (target.kind === 'numbers') return withOutcome(roles.prediction ?? roles.score, target.model);
  const {
    classes,
    positive,
    model: { score, predicted },
  } = target;
  if (score && roles.score !== null) return withOutcome(roles.score, score);
  const counts = countCodes(predicted, classes.length + 1).subarray(0, classes.length);
  const counted = positive ?? counts.indexOf(Math.max(...counts));
  return withOutcome(
    roles.prediction,
    Float64Array.from(predicted, (code) => +(code === counted)),
    classes[counted],
  );
}
