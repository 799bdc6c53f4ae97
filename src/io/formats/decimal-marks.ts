import type { DecimalMark } from '../../model/input';
import { isMissingValue } from '../columns/missing';
import { parseWritten } from '../columns/numbers';

/** What is known of the decimal mark of one column in one file. */
export interface MarkClues {
  /** By its own first cells, or else by those of the file's other columns. */
  readonly shown?: DecimalMark;
  /** By the delimiter: semicolons go with decimal commas. */
  readonly usual: DecimalMark;
}

const fits = (cell: string, mark: DecimalMark): boolean => !Number.isNaN(parseWritten(cell, mark));

/** The marks with which all of these cells are numbers. */
function marksFitting(cells: readonly string[]): DecimalMark[] {
  const filled = cells.filter((cell) => !isMissingValue(cell));
  return (['point', 'comma'] as const).filter((mark) => filled.every((cell) => fits(cell, mark)));
}

/** By field; none for a column that holds no numbers. */
export function markCluesOf(
  rows: readonly (readonly string[])[],
  width: number,
  usual: DecimalMark,
): (MarkClues | undefined)[] {
  const fitting = Array.from({ length: width }, (_, field) => marksFitting(rows.map((row) => row[field] ?? '')));
  const shown = [...new Set(fitting.filter((marks) => marks.length === 1).flat())];
  return fitting.map((marks) => {
    const likely = marks.length === 1 ? marks : shown;
    return marks.length === 0 ? undefined : { shown: likely.length === 1 ? likely[0] : undefined, usual };
  });
}

/** The later file's mark, if it is not the earlier one's. The delimiters count only where they differ. */
export function differingMark(earlier: MarkClues, later: MarkClues): DecimalMark | undefined {
  const [first, second] = [earlier, later].map(
    ({ shown, usual }) => shown ?? (earlier.usual === later.usual ? undefined : usual),
  );
  return first && first !== second ? second : undefined;
}

/** A number that is written with `mark`, as it is written with the other. */
export function withOtherMark(cell: string, mark: DecimalMark): string {
  return fits(cell, mark) ? cell.replace(/[.,]/g, (own) => (own === '.' ? ',' : '.')) : cell;
}
