import { message, UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';

/** A sheet of a workbook, a file in an archive, or a list in a JSON document. */
interface Candidate {
  readonly name: string;
  /** In cells, or in bytes where the rows are not known. */
  readonly size: number;
  readonly rows?: number;
  readonly isHidden?: boolean;
}

/** A table with this many times the cells of another makes that one a note. */
const clearLead = 10;
/** A table so long is no note if its name says that it holds predictions. */
const fewRows = 20;
const soundsLikePredictions = /(?<![a-z])(test|pred|holdout|valid|eval|result|scor)/i;
const soundsLikeTraining = /(?<![a-z])train/i;

function clearChoice<Table extends Candidate>(bySize: readonly Table[]): Table | undefined {
  const isNote = ({ name, size, rows }: Table): boolean =>
    rows !== undefined &&
    size * clearLead <= bySize[0].size &&
    (rows < fewRows || !(soundsLikePredictions.test(name) || soundsLikeTraining.test(bySize[0].name)));
  const tables = bySize.filter((table) => !isNote(table));
  if (tables.length === 1) return tables[0];
  const [other, ...more] = tables.filter(({ name }) => !soundsLikeTraining.test(name));
  return other && more.length === 0 && soundsLikePredictions.test(other.name) ? other : undefined;
}

/** The table that is asked for, else the only one beside notes and training rows; otherwise asks. */
export function chooseTable<Table extends Candidate>(
  candidates: readonly Table[],
  wanted: string | undefined,
  { part, notices }: Pick<TableBuilder, 'part' | 'notices'>,
): Table {
  // The option may be meant for the other file of a join.
  if (candidates.length === 1 && !candidates[0].isHidden) return candidates[0];
  const bySize = candidates.toSorted((a, b) => b.size - a.size);
  const chosen =
    wanted === undefined
      ? clearChoice(bySize.filter(({ isHidden }) => !isHidden))
      : candidates.find(({ name }) => name === wanted);
  if (chosen) {
    notices.push(message('tableRead', [part.name, chosen.name], 'sheet'));
    return chosen;
  }
  const rank = ({ name, isHidden }: Table): number => (isHidden ? 2 : Number(!soundsLikePredictions.test(name)));
  const answers = bySize
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name, rows }) => ({ value: name, ...(rows !== undefined && { detail: message('rowCount', [rows]) }) }));
  throw new UserError('whichSheet', [part.name, wanted ?? null, answers.map(({ value }) => value)], 'sheet').offering(
    answers,
  );
}
