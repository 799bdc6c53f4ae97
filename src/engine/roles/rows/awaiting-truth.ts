import { UserError } from '../../../model/message';
import { RowSet } from '../../table/row-set';
import { columnNamed, type Column, type Table } from '../../table/table';
import type { Assignment } from '../assignment';
import { hintsOf } from '../columns/column-names';
import { lacksValues, rowsWithValues } from './select-rows';
import { commonestClass } from '../dataset';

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
  if (audited.size === 0 || !lacksValues(audited, truth)) return assignment;
  const labelled = rowsWithValues(RowSet.all(table.rowCount), truth);
  const namesake = open.find(
    (column) => hintsOf(column).truth >= 2 && !lacksValues(audited, column) && lacksValues(labelled, column),
  );
  if (namesake) throw new UserError('renamedTruth', [truth.name, namesake.name]);
  const withOutcome = (outcome: string | null, values: Float64Array, label?: string): Assignment => ({
    ...assignment,
    target: { kind: 'outcome', values, isMerit: false, awaitsTruth: { label } },
    roles: { ...roles, outcome: outcome ?? undefined },
    required: required.filter((column) => column !== truth),
  });
  if (target.kind === 'numbers') return withOutcome(roles.prediction ?? roles.score, target.model);
  const { score, predicted } = target.model;
  if (score && roles.score !== null) return withOutcome(roles.score, score);
  const counted = target.positive ?? commonestClass(target);
  const flags = Float64Array.from(predicted, (code) => +(code === counted));
  return withOutcome(roles.prediction, flags, target.classes[counted]);
}
