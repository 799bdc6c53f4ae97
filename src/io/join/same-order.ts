import { cellText, namesOf, type Column } from '../../engine/table/table';
import { UserError } from '../../model/user-error';
import { hashOf } from '../columns/dictionary';
import { isIndex, sharedColumns, type NamedTable } from './find-key';
import { sameValues } from './match-keys';

/** The same for any order of the same values. */
function contentHash(column: Column, rowCount: number): number {
  let sum = 0;
  for (let row = 0; row < rowCount; row++) sum = (sum + hashOf(cellText(column, row) ?? '')) >>> 0;
  return sum;
}

/** Two files may differ in their predictions, but rows paired by position must agree in something that they share. */
export function checkSameOrder(left: NamedTable, right: NamedTable): void {
  const { rowCount } = left;
  const shared = sharedColumns(left, right).filter(([column]) => !isIndex(column));
  const differing = shared.filter(([first, second]) => !sameValues(first, second, rowCount));
  const reordered = differing.filter(
    ([first, second]) => contentHash(first, rowCount) === contentHash(second, rowCount),
  );
  const nothingAgrees = differing.length === shared.length && shared.length > (reordered.length > 0 ? 1 : 2);
  if (!nothingAgrees && reordered.length < 2) return;
  const names = (reordered.length > 0 ? reordered : differing).map(([{ name }]) => name);
  throw new UserError('otherOrder', [namesOf([left, right]), names], 'on');
}
