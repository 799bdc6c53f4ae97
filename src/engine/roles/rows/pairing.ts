import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { max, sort } from 'd3-array';
import { message, UserError, type Message } from '../../../model/message';
import type { Roles } from '../../../model/roles';
import type { Input, Pairing } from '../../table/input';
import { association, levelCounts, sampleRows, usedCodes } from '../../table/statistics';
import { isColumnOf, take, type Column } from '../../table/table';
import { constantReason } from '../columns/non-features';
import { ranked } from '../model/separation';

/** Under a key that the user named, so many values may have been corrected. */
const correctedShare = 0.05;

/** The shared columns that describe a row, and so must agree. Two models' outputs need not. */
function factsOf({ shared }: Pairing, roles: Roles): Pairing['shared'] {
  const { truth, prediction, score, baseline, outcome, features, regrouped = [], equivalents = [] } = roles;
  const facts = [
    truth,
    ...features,
    ...regrouped.flatMap(({ sources }) => sources),
    ...equivalents.flatMap(({ columns }) => columns),
  ];
  const hasRole = (name?: string): boolean =>
    name !== undefined && [truth, prediction, score, baseline, outcome].includes(name);
  return shared.filter(({ name, differing, twin }) => facts.includes(name) && !(differing > 0 && hasRole(twin)));
}

/** Refuses files whose paired rows are not the same rows. `outputs` are the names of the second file's model columns. A baseline's truth, which may be spelt otherwise, is checked as it is read. */
export function checkPairings({ pairings = [], table }: Input, roles: Roles, outputs: readonly string[]): Message[] {
  return pairings.flatMap((pairing) => {
    const facts = factsOf(pairing, roles).filter(
      ({ name }) => pairing.role === 'join' || ![...outputs, roles.truth].includes(name),
    );
    const differing = facts.filter((column) => column.differing > 0);
    if (differing.length === 0) return [];
    const names = differing.map(({ name }) => name);
    const serious = differing.filter((column) => column.differing > correctedShare * table.rowCount);
    const isTrusted =
      pairing.by === 'given key' &&
      serious.every(({ name }) => name !== roles.truth) &&
      serious.length < Math.max(2, facts.length / 2);
    if (isTrusted) return message('pairedDespite', [pairing.files[1], names]);
    const rows = max(differing, (column) => column.differing) ?? 0;
    throw new UserError('otherOrder', [pairing.files, names, rows, pairing.by !== 'order'], 'on');
  });
}

const [sampleSize, mostLevels, mostColumns] = [5000, 5, 30];
/** Rows in a wrong order look related this often. */
const chanceOfLikeness = 0.001;

/** A column as numbers on a sample of rows: its ranks, or a flag for each of its commonest values. */
function seriesOf(column: Column, rows: Uint32Array): Float64Array[] {
  if (column.kind === 'text' || constantReason(column)) return [];
  if (column.kind !== 'category') return [ranked(take(column.values, rows))];
  return sort(usedCodes(column), (code) => -levelCounts(column)[code])
    .slice(0, mostLevels)
    .map((code) => Float64Array.from(rows, (row) => +(column.codes[row] === code)));
}

function areRelated(sides: readonly (readonly Column[])[], rowCount: number): boolean {
  const rows = sampleRows(rowCount, sampleSize);
  const [left, right] = sides.map((columns) =>
    columns.slice(0, mostColumns).flatMap((column) => seriesOf(column, rows)),
  );
  // The order of a constant does not matter.
  if (left.length * right.length === 0) return true;
  const least = -normalQuantile(chanceOfLikeness / (2 * left.length * right.length), 0, 1);
  return left.some((own) =>
    right.some((other) => {
      const likeness = association(own, other);
      return Math.abs(likeness.correlation) * Math.sqrt(likeness.rows) > least;
    }),
  );
}

/**
 * Whether rows that were paired by their order alone could be in any order: no shared column agrees, and nothing in one
 * file goes with anything in the other. `used` are the columns that the audit reads, of every file.
 */
export function isPairingDoubtful(input: Input, roles: Roles, used: readonly Column[]): boolean {
  const { pairings = [], joinedColumns = [], table } = input;
  return pairings.some((pairing) => {
    if (pairing.by !== 'order' || factsOf(pairing, roles).some(({ name }) => name !== roles.truth)) return false;
    const isSecond = (column: Column): boolean =>
      pairing.role === 'join' ? joinedColumns.includes(column.name) : !isColumnOf(table, column);
    const read = [...used, ...table.columns.filter(({ name }) => roles.features.includes(name))];
    return !areRelated([read.filter(isSecond), read.filter((column) => !isSecond(column))], table.rowCount);
  });
}
