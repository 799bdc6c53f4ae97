import { greatest, groups } from 'd3-array';
import type { IdentifyingColumn } from '../../../model/audit';
import type { WordCondition } from '../../../model/condition';
import { lowerCase, unspacedRanges, wordCharacter, wordPattern, wordsIn } from '../../../model/words';
import { documentOfRows, documentsOf, holdsDocuments, type DocumentColumn } from '../../table/documents';
import { RowSet } from '../../table/row-set';
import { sampleRows } from '../../table/statistics';
import { cellText, columnNamed, type Column, type Table } from '../../table/table';
import { holdsCode, termColumns } from '../../table/terms';
import type { Dataset } from '../dataset';
import { capitalisedWords } from './capitalised-words';
import { deed, identifyingColumns, person } from './identifying';
import { isFullName, isListedName, isOnlyName, mayBeName, withoutAccents } from './people-names';

// Which words of a text a report may show. A word is withheld unless the table shows it to be an ordinary one.

const judgedTexts = 200;
/** Up to this share of its uses, an ordinary word has a capital, as in a heading, and a name has none. */
const strayShare = 0.2;

const sentenceStart = /(^|[.!?:\n])[^\p{L}\p{N},]*$/u;
const titleBefore = /(\b(mrs?|ms|dr|prof|dear|herr|frau|mme|sra?|name is)\.?\s+|@)$/i;
const titleAfter = /^(@|さん|様|氏|先生|女士)/;
/** What stands around a person: "hi X", "spoke to X", "our agent X", "X said". A common word may stand there too. */
const personBefore = new RegExp(
  `\\b(hi|hey|hello|thanks|thank you|regards|cheers|sincerely|cc|ask(ed)?|told|tell|named|(spoke|spoken|speak(ing)?|talk(ed|ing)?|chat(ted)?|met|meeting) (to|with)|(${deed}|helped|served|sent) (by|to)|${person}|colleague|boss|friend|wife|husband|son|daughter)[\\s,:]+$`,
  'i',
);
const personAfter =
  /^['’]s\b|^\s+(said|says|told|tells|asked|wrote|replied|promised|called|helped|refused|hung up|(was|is) (very |so )?(rude|helpful|friendly|kind|polite))\b/i;
/** As in a login or a booking code. */
const code = /\p{L}.*\d\d|\d\d.*\p{L}/u;
/** These scripts join a name to the words around it. */
const joinedRun = new RegExp(`[${unspacedRanges}\uac00-\ud7af]+`, 'g');
const anyWord = new RegExp(`${wordCharacter}+`, 'gu');

/** What two spellings of one name would share: words with no accents or closing digits, and pairs of joined characters. */
function partsOf(text: string): string[] {
  const pairs = (text.match(joinedRun) ?? []).flatMap((run) =>
    Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2)),
  );
  const plain = withoutAccents(text.replace(joinedRun, ' ').replaceAll('_', ' '));
  // The letters of a hash spell words by chance.
  return [...pairs, ...wordsIn(plain).map((word) => (/^[\da-f]+$/.test(word) ? word : word.replace(/\d+$/, '')))];
}

function* valuesOf(column: Column, rowCount: number): Generator<string | null> {
  const { count, textAt } = holdsDocuments(column)
    ? documentsOf(column)
    : { count: rowCount, textAt: (row: number) => cellText(column, row) };
  for (let at = 0; at < count; at++) yield textAt(at);
}

/** Those of the parts that some identifying value has. Costs a pass over those values. */
function partsInValues(file: Table, identifying: readonly IdentifyingColumn[], parts: string[]): Set<string> {
  const [wanted, found] = [new Set(parts), new Set<string>()];
  for (const column of file.columns) {
    const known = identifying.find((own) => own.column === column.name && !own.isProse);
    for (const value of known ? valuesOf(column, file.rowCount) : []) {
      if (value === null || known?.common?.includes(value)) continue;
      for (const part of [...partsOf(value), ...(value.match(joinedRun)?.join('') ?? '')])
        if (wanted.has(part)) found.add(part);
    }
  }
  return found;
}

/** The shares of a term's uses that mark it as a name, and that are in lower case. A sentence's first capital is neither. */
function usesOf(column: DocumentColumn, term: string): { marked: number; plain: number } {
  const [[{ codes }], documents, { textAt }] = [
    termColumns(column, [term]),
    documentOfRows(column),
    documentsOf(column),
  ];
  const rows = RowSet.where(codes.length, (row) => codes[row] === holdsCode).indices();
  const [pattern, couldBeName] = [wordPattern(term, 'g'), mayBeName(term) || isListedName(term)];
  let [uses, marked, plain] = [0, 0, 0];
  for (const at of sampleRows(rows.length, judgedTexts)) {
    const text = textAt(documents[rows[at]]) ?? '';
    for (const { 0: spelling, index } of text.matchAll(pattern)) {
      const [before, end] = [text.slice(Math.max(0, index - 20), index), index + spelling.length];
      const after = text.slice(end, end + 20);
      const capitals = (spelling.match(anyWord) ?? [])
        .slice(+sentenceStart.test(before))
        .filter((word) => word !== lowerCase(word) && !capitalisedWords.has(lowerCase(word)));
      uses++;
      const isPlacedAsName = couldBeName && (personBefore.test(before) || personAfter.test(after));
      if (capitals.length > 0 || titleBefore.test(before) || titleAfter.test(after) || isPlacedAsName) marked++;
      else if (spelling === lowerCase(spelling)) plain++;
    }
  }
  return { marked: marked / uses || 0, plain: plain / uses || 0 };
}

function isOrdinary(column: DocumentColumn, term: string): boolean {
  const words = wordsIn(term);
  const isPlain = (word: string): boolean => {
    if (capitalisedWords.has(word)) return true;
    const { marked, plain } = usesOf(column, word);
    return marked <= strayShare && plain > strayShare && !code.test(word) && !isOnlyName(word);
  };
  // Two ordinary words can be one name.
  return (
    words.length <= 2 &&
    words.every(isPlain) &&
    (words.length < 2 || (usesOf(column, term).marked <= strayShare && !isFullName(term)))
  );
}

function wordConditionsIn(part: unknown): WordCondition[] {
  if (typeof part !== 'object' || part === null) return [];
  return 'word' in part && 'column' in part ? [part as WordCondition] : Object.values(part).flatMap(wordConditionsIn);
}

const strictness = ({ isProse, common }: IdentifyingColumn): number => (common ? 0 : isProse ? 1 : 2);

/**
 * The identifying columns, with those of the words in `result`, however deep, that name nobody. It was worded from these
 * `datasets`, the audited rows first, and `file` has every row.
 */
export function identifyingFor(result: unknown, datasets: readonly Dataset[], file: Table): IdentifyingColumn[] {
  const [{ table, roles }] = datasets;
  // A cohort can hold too few of a column's values to show what they are.
  const whole = { ...file, columns: file.columns.filter(({ name }) => table.columns.some((own) => own.name === name)) };
  const judged = file.rowCount > table.rowCount ? [...datasets, { table: whole, roles }] : datasets;
  const identifying = groups(
    judged.flatMap((each) => identifyingColumns(each)),
    ({ column }) => column,
  ).flatMap(([, readings]) => greatest(readings, strictness) ?? []);
  const conditions = identifying.some(({ isProse }) => isProse) ? wordConditionsIn(result) : [];
  if (conditions.length === 0) return identifying;
  const terms = [...new Set(conditions.map(({ word }) => word))];
  const personal = partsInValues(file, identifying, terms.flatMap(partsOf));
  return identifying.map((known) => {
    const column = columnNamed(table, known.column);
    if (!known.isProse || !holdsDocuments(column)) return known;
    const own = new Set(conditions.flatMap((each) => (each.column === column.name ? each.word : [])));
    const words = [...own].filter(
      (term) => !partsOf(term).some((part) => personal.has(part)) && isOrdinary(column, term),
    );
    return words.length > 0 ? { ...known, words: words.sort() } : known;
  });
}
