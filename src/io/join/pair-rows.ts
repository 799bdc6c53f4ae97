import type { Pairing } from '../../engine/table/input';
import { RowSet } from '../../engine/table/row-set';
import { namesOf, takeColumn } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { contentHash, countDiffering, inFewerDigits } from './agreement';
import { findKey, isIndex, sharedColumns, type NamedTable } from './find-key';
import { compositeKey, matchKeys, type Key, type Pair } from './match-keys';

export interface PairedRows extends Pick<Pairing, 'files' | 'by' | 'shared'> {
  /** None where the rows are paired by position. */
  readonly key?: Key;
  /** For each left row, its right row or `noRow`. */
  readonly rows: Uint32Array;
}

/** A repeated key is harmless only where its rows say the same. Gives a row and a column where they do not. */
export function conflictIn(
  { repeats: { rows, firstRows } }: Key,
  right: NamedTable,
  apart: readonly Pair[] = [],
): { row: number; column: string } | undefined {
  for (const column of right.columns.filter(
    (own) => !isIndex(own) && apart.every((pair) => pair[1].name !== own.name),
  )) {
    const [later, first] = [rows, firstRows].map((taken) => compositeKey([takeColumn(column, taken)]));
    const row = rows.find((_, index) => later(index) !== first(index));
    if (row !== undefined) return { row, column: column.name };
  }
  return undefined;
}

/** By the key that `on` names or one that the files share, else by position; or by their values where those show another order.
 * Null is no key. */
export function pairRows(
  left: NamedTable,
  right: NamedTable,
  on: string | null | undefined,
  report: ReportProgress,
): PairedRows {
  const { rowCount } = left;
  const guessed = on === null ? undefined : findKey(left, right, on, report);
  const isKey = (pair: Pair): boolean => guessed?.pairs.some(([column]) => column.name === pair[0].name) ?? false;
  const shared = sharedColumns(left, right).filter((pair) => !isIndex(pair[0]) && !isKey(pair));
  const pairedBy = (key: Key | undefined, by: Pairing['by']): PairedRows => {
    const rows = key?.rows ?? RowSet.all(rowCount).indices();
    const compared = shared.map((pair) => ({ name: pair[0].name, differing: countDiffering(...pair, rows) }));
    return { files: namesOf([left, right]), key, rows, by, shared: compared };
  };
  const isOrder = !guessed || isIndex(guessed.pairs[0][0]);
  const first = pairedBy(guessed, on ? 'given key' : isOrder ? 'order' : 'key');
  // Two models' predictions can hold the same values by chance, but not two such columns.
  const differing = shared.filter((_, index) => first.shared[index].differing > 0);
  if (on || rowCount !== right.rowCount || differing.length < 2) return first;
  const alike = shared
    .map(([own, other]): Pair => [inFewerDigits(own), inFewerDigits(other)])
    .filter(([own, other]) => contentHash(own, rowCount) === contentHash(other, rowCount));
  if (differing.filter(([{ name }]) => alike.some(([own]) => own.name === name)).length < 2) return first;
  const key = matchKeys(alike, left, right, report, true);
  const isSound = key.matchedRows === rowCount && !conflictIn(key, right, [...(guessed?.pairs ?? []), ...alike]);
  return isSound ? pairedBy(key, 'values') : first;
}
