import type { Limit, NestingLimit } from '../../model/limits';
import type { Answer, Message, Spelled } from '../../model/message';
import { formatDate } from '../../model/notation';
import type { OptionKey } from '../../model/options/table';
import { quote, quoteAll } from '../lists';
import { counted, formatCount, formatRows } from '../numbers';
import type { Doubt, Voice } from '../say';

const saveAsTable = 'Save the predictions as CSV or Parquet.';
const keepFewer = 'Save a sample of its rows, or fewer columns.';
const sameRows = (spell: Voice): string =>
  `A baseline needs the same rows. For other rows, such as an earlier period, use ${spell('reference')}.`;
const jsonLinesForm =
  'JSON Lines has one object on each line, as pandas writes with to_json(orient="records", lines=True).';
const taxonomyForm = 'Write it as {"column": {"child": "parent"}}.';

const limits: Record<Limit | NestingLimit, [unit: string, remedy: string]> = {
  rows: ['rows', 'Save a sample of its rows.'],
  lines: ['lines', 'Save a sample of its rows.'],
  columns: ['columns', 'Save only the features, the truth and the predictions.'],
  cells: ['cells', keepFewer],
  cellLength: ['characters in one cell', 'Leave that column out.'],
  longText: ['characters of long text', 'Save a sample of its rows, or leave out a column of text.'],
  depth: ['levels of nesting', 'Leave that column out, or save the fields that matter as columns.'],
  fields: ['nested fields', 'Leave that column out, or save the fields that matter as columns.'],
  lineLength: ['characters in one row', 'Save it with one row on each line.'],
  files: ['files', 'Choose the one that holds the predictions, or save fewer parts.'],
  unpackedBytes: ['bytes when unpacked', keepFewer],
  arrowBytes: ['bytes when unpacked', 'Save it as Parquet.'],
  rowGroupBytes: ['bytes in one column of a row group', 'Save smaller row groups.'],
  workbookBytes: ['bytes when unpacked', 'Save the sheet as CSV.'],
  workbookCells: ['cells in its used range', 'Save the sheet as CSV.'],
  jsonLength: ['characters in one JSON document', 'Save it as JSON Lines or Parquet.'],
  jsonObjects: ['objects and lists in one JSON document', 'Save it as JSON Lines or Parquet.'],
  jsonDepth: ['objects and lists within each other', 'Save the table without the deeply nested values.'],
  workbookRows: ['rows in a sheet', 'Save the sheet as CSV.'],
  zstdWindow: ['bytes in its Zstandard window', 'Unpack it first, with "zstd -d --long=31".'],
  heldBytes: ['bytes when unpacked', 'Unpack it first.'],
};

const formatNames = {
  parquet: 'Parquet file',
  arrow: 'Arrow file',
  xlsx: 'xlsx workbook',
  zip: 'zip archive or xlsx workbook',
  gzip: 'gzip file',
  zstd: 'Zstandard file',
};

const lineOf = (file: string, line: number | null): string => (line ? `Line ${line} of ${file}` : file);
const taxonomyIn = (file: string, column: string): string => `The taxonomy of "${column}" in ${file}`;

/** What `io` has to say. */
export const readingMessages = (spell: Voice, say: (inner: Message) => string) => ({
  readingFile: 'Reading the file',
  matchingRows: 'Matching the rows of the two files',

  noFile: (path: string) => `There is no file ${path}. Check the path.`,
  unreadable: (path: string, code: string) =>
    `${path} cannot be read (${code}). Check its permissions, and close programs that lock it.`,
  emptyFile: (file: string) => `${file} is empty. Save the predictions again.`,
  noDataRows: (file: string) => `${file} has no rows of data. Save the predictions again.`,

  changedWhileRead: (file: string) =>
    `${file} changed while it was being read. Wait until it is written, then try again.`,
  pastLimit: (limit: Limit, most: number, file: string, line: number | null) =>
    `${lineOf(file, line)} has more than ${formatCount(most)} ${limits[limit][0]}, which is the limit. ${limits[limit][1]}`,
  pastColumnLimit: (limit: Limit | NestingLimit, most: number, file: string, column: string) =>
    `With column ${quote(column)}, ${file} has more than ${formatCount(most)} ${limits[limit][0]}, which is the limit. ${limits[limit][1]}`,
  damaged: (file: string, format: keyof typeof formatNames, cause: string) =>
    `${file} is not a whole ${formatNames[format]}${cause && ` (${cause})`}. It may be cut short or damaged: save it again.`,
  noTable: (file: string, what: Message) => `${file} is ${say(what)}`,
  versionedTable: 'a versioned table, which also holds deleted rows. Save it as plain Parquet.',
  pipe: 'a pipe or a device. Save the predictions to a file first.',
  otherCompression: 'packed in a way other than gzip, zip or Zstandard. Unpack it first.',
  lockedZip: 'a zip archive with a password, or with a compression other than Deflate. Unpack it first.',
  nestedArchives: 'packed several times over. Unpack it first.',
  otherSpreadsheet: 'a spreadsheet, but no xlsx workbook. Save it as xlsx or CSV.',
  rData: `in R's own format. ${saveAsTable}`,
  otherStore: `an SQLite, HDF5, ORC or Avro file. ${saveAsTable}`,
  oldWorkbook: 'an old or password-protected Excel workbook. Save it as xlsx or CSV, with no password.',
  oldFeather: 'in version 1 of Feather. Save it again with a current pandas, polars or arrow.',
  pickle: `a Python pickle. ${saveAsTable}`,
  numpyArray: `a NumPy array. ${saveAsTable}`,
  lfsPointer: 'a Git LFS pointer. Run "git lfs pull" to fetch the file itself.',
  markup: `a web page or XML. ${saveAsTable}`,
  jsonDocument: "JSON, but holds no table. Save a list with one object for each row, or use pandas' to_json.",
  binary: `a binary file, not a table. Save it as CSV, Parquet, Arrow, JSON Lines or xlsx; if it is UTF-16 text, use ${spell('encoding', 'utf-16le')}.`,

  noEncoding: (name: string, known: string[]) => `There is no encoding "${name}". Use one such as ${known.join(', ')}.`,
  unknownEncoding: (file: string): Doubt => ({
    cause: `${file} has bytes in an unknown text encoding.`,
    prompt: 'Which was it saved in?',
    advice: `Name it, as in ${spell('encoding', 'windows-1252')}.`,
  }),
  encodingGuessed: (file: string, encoding: string, example: string) =>
    `${file} is not in UTF-8, and was read as ${encoding}${example && `, which gives ${quote(example)}`}. If letters look wrong, name the encoding, as in ${spell('encoding', 'windows-1252')}.`,
  whichSheet: (file: string, wanted: string | null, sheets: string[], option: Spelled): Doubt => ({
    cause:
      wanted === null
        ? `${file} has ${sheets.length > 1 ? 'several tables' : 'only a hidden table'}.`
        : `${file} has no table ${quote(wanted)}.`,
    prompt: `Which table of ${file} holds the predictions?`,
    advice: `Use ${option} with one of ${quoteAll(sheets, 10)}.`,
  }),
  tableRead: (file: string, table: string, option: Spelled) =>
    `Read the table ${quote(table)} of ${file}; ${option} chooses another.`,
  uncalculated: (file: string, columns: string[], cells: number) =>
    `${file} stores no value for ${counted(cells, 'formula')} in ${quoteAll(columns, 5)}, so those cells are missing. Open it in a spreadsheet program and save it again.`,
  rareKeys: (count: number, share: number) =>
    `Left out the rarest ${counted(count, 'key')}, each in under ${100 * share}% of the rows, to save memory. To search them, save them as columns of a Parquet file.`,
  rowCount: formatRows,
  readAs: (value: number, isDate: boolean) => (isDate ? formatDate(value) : String(value)),
  twoReadings: (column: string, cell: string, option: OptionKey, answers: Required<Answer>[]): Doubt => ({
    cause: `In column ${quote(column)}, ${quote(cell)} can be read in two ways.`,
    prompt: `How is ${quote(cell)} in ${quote(column)} meant?`,
    advice: `Use ${answers.map(({ value, detail }) => `${spell(option, value)} for ${say(detail)}`).join(' or ')}.`,
  }),
  openQuote: (file: string, line: number) =>
    `${lineOf(file, line)} opens a quote that is not closed properly. Close it at the end of its cell, and write a quote inside a cell as "".`,
  brokenRecord: (file: string, line: number, text: string) =>
    `${lineOf(file, line)} is not a whole JSON object: ${quote(text)}. ${jsonLinesForm}`,
  brokenJson: (file: string, line: number, text: string) =>
    `${lineOf(file, line)} is not valid JSON${text && ` near ${quote(text)}`}. Correct it, or save the file again if it was cut short.`,
  rowLength: (file: string, row: number, values: number, columns: number) =>
    `Row ${formatCount(row)} of ${file} has ${counted(values, 'value')} for ${counted(columns, 'column')}. Save the file again.`,
  brokenArff: (file: string, line: number, text: string, what: Message) =>
    `${lineOf(file, line)}, ${quote(text)}, ${say(what)}`,
  arffQuote: 'opens a quote that is not closed. Close it.',
  arffDeclaration:
    'declares no numeric, nominal, string or date attribute. Correct or remove it, and put quotes around a name with spaces.',
  arffValues:
    'does not have one value for each attribute. Write ? for a missing value, and put quotes around one with spaces.',
  arffNumber: 'has text in a numeric attribute. Write ? for a missing value.',
  arffWeight: 'has a weight in braces. Save the weights as an attribute.',
  noHeader: (file: string, cells: readonly string[]) =>
    `${file} has no header: its first row holds values (${quoteAll(cells, 3)}). Add a row of column names.`,
  fieldCount: (file: string, line: number, fields: number, expected: number, text: string) => {
    const remedy =
      fields > expected
        ? 'Put quotes around a cell that holds the delimiter'
        : 'Complete the line, or save the file again if it was cut short';
    return `${lineOf(file, line)} has ${counted(fields, 'field')}, but the header has ${formatCount(expected)}: ${quote(text)}. ${remedy}.`;
  },
  repeatedName: (file: string, first: number, second: number, name: string) =>
    `Columns ${first} and ${second} of ${file} are both named ${quote(name)}. Rename or remove one.`,
  unlikeParts: (first: string, second: string, columns: string[]) =>
    `${first} and ${second} are not parts of one table: only one has ${quoteAll(columns, 3)}. Choose one file, or save every part with the same header.`,
  wholeTable: (part: string, folder: string) =>
    `${part} is a part of the table ${folder}, which was read whole. For one partition, choose its folder.`,
  foldersRead: (folder: string, files: number, example: string) =>
    `Read ${counted(files, 'file')} in the folders of ${folder} as one table, such as ${example}.`,
  unlikeFormats: (first: string, second: string) =>
    `${first} and ${second} are not parts of one table: their formats differ. Choose one file, or a folder that holds only the parts.`,
  linesSkipped: (file: string, line: number, count: number, what: Message) =>
    `Skipped ${formatRows(count)} ${say(what)} (${count > 1 ? 'first at ' : ''}line ${line} of ${file}).`,
  emptyCells: 'with only empty cells',
  footer: 'of totals or notes below the table',
  aboveHeader: 'above the header',
  units: 'of units below the header',
  repeatedHeader: 'that repeated the header',
  comments: 'of comments',
  strayText: (column: string, kind: string, rows: number, examples: string[]) =>
    `Column ${quote(column)} holds ${kind}s, but other text in ${formatRows(rows)}${examples.length > 0 ? ` (${quoteAll(examples, 3)})` : ''}, which is read as missing.`,
  readAsCodes: (column: string, short: string, long: string) =>
    `Column ${quote(column)} is read as codes, since it has both ${quote(short)} and ${quote(long)}. If those are numbers, save them with the same number of decimals.`,
  countedDates: (column: string, unit: string) =>
    `Column ${quote(column)} is read as dates, counted in ${unit === 'days' ? "a spreadsheet's days" : `${unit} since 1970`}; ${spell('numeric', column)} keeps its numbers.`,
  columnUnread: (file: string, column: string, cause: Message) =>
    `Column ${quote(column)} of ${file} is left out: ${say(cause)}. To use it, save it as numbers, dates or text.`,
  noObject: (column: string, rows: number) =>
    `Column ${quote(column)} holds objects, but other values in ${formatRows(rows)}, where its fields are missing.`,
  fieldRenamed: (name: string, given: string) =>
    `Two columns would be named ${quote(name)}, so the nested field is named ${quote(given)}.`,
  deepList: 'it holds lists or objects inside a list of objects',
  onlyReplies: "only an assistant's turns have it, and those are the model's own output",
  calendarInterval: 'it holds intervals of months and days, which have no fixed length',
  otherPeriod: (frequency: string) => `it holds periods of the frequency ${quote(frequency)}`,
  otherZone: (zone: string) => `its time zone ${quote(zone)} is unknown`,
  otherEncoding: (detail: string) => `its type or encoding is not supported (${detail})`,
  bigEndian: 'an Arrow file in big-endian byte order. Save it as Parquet.',

  otherDecimalMark: (first: string, second: string, column: string) =>
    `${first} and ${second} write ${quote(column)} with different decimal marks, a comma and a point. Save both in one way.`,
  referenceBeside: (other: OptionKey, option: Spelled) =>
    `${option} compares with other rows, and cannot be combined with ${spell(other)}. Leave one out.`,
  keyWithoutFile: (option: Spelled) =>
    `${option} names the key of a second file. Give that file with ${spell('join')} or ${spell('baselineFile')}.`,
  noSharedColumn: (first: string, second: string, option: Spelled) =>
    `${first} and ${second} have no column in common. Check ${option}.`,
  ownColumns: (file: string, columns: string[]) =>
    `Only ${file} has ${quoteAll(columns, 3)}; the other file's rows have no value there.`,
  noKeyColumn: (file: string, wanted: string, columns: string[]) =>
    `${file} has no column ${quote(wanted)} to join on. Its columns are ${quoteAll(columns, 20)}.`,
  noSharedKey: (files: string[], key: string[], option: Spelled) =>
    `${files.join(' and ')} have no value of ${quoteAll(key)} in common. Check the files, or name another key with ${option}.`,
  whichKey: (files: string[], rows: number[], option: Spelled): Doubt => ({
    cause: `${files.join(' and ')} have ${rows.join(' and ')} rows and no clear key, so their rows cannot be paired.`,
    prompt: `Which column pairs the rows of ${files.join(' and ')}?`,
    advice: `Name a key with ${option}, or save both with an id column.`,
  }),
  repeatedKey: (file: string, key: string[], rows: number, value: string, column: string, option: Spelled) =>
    `The key ${quoteAll(key)} is repeated in ${formatRows(rows)} of ${file}, and the rows for ${quote(value)} differ in ${quote(column)}. Keep one row for each key, or name another key with ${option}.`,
  otherOrder: (files: string[], columns: string[], rows: number, isKeyed: boolean, option: Spelled) =>
    `${files.join(' and ')} do not hold the same rows${isKeyed ? ' under the same key' : ' in the same order'}: they differ in ${quoteAll(columns, 3)} on ${columns.length > 1 ? 'up to ' : ''}${formatRows(rows)}. If a column is meant to differ, as a model's own output is, leave it out with ${spell('ignore')}. ${isKeyed ? `If the key is right, confirm it with ${option}` : 'Otherwise save both files with an id column'}.`,
  otherRowCount: (files: string[], rows: number[]) =>
    `${files[0]} has ${formatRows(rows[0])} and ${files[1]} has ${formatRows(rows[1])}. ${sameRows(spell)}`,
  unpairedByKey: (files: string[], key: string[], rows: number) =>
    `By ${quoteAll(key)}, ${formatRows(rows)} of ${files[0]} cannot be paired with one of ${files[1]}. ${sameRows(spell)}`,
  paired: (
    [left, right]: string[],
    by: string,
    key: string[],
    agreeing: string[],
    rows: Record<'unmatched' | 'unused' | 'sharing' | 'repeated', number> | null,
  ) =>
    [
      by === 'values'
        ? `The rows of ${right} are in another order, and were paired with those of ${left} by their values in ${quoteAll(agreeing, 6)}.`
        : `The rows of ${right} were paired with those of ${left} by ${key.length === 0 ? 'position' : by === 'order' ? 'their row index' : quoteAll(key)}${agreeing.length > 0 ? `; they agree in ${quoteAll(agreeing, 6)}` : by === 'order' ? '; no shared column confirms it' : ''}.`,
      rows?.unmatched &&
        `${formatRows(rows.unmatched)} of ${left} had no match there, so the joined columns are missing.`,
      rows?.unused && `${formatRows(rows.unused)} of ${right} had no match and went unused.`,
      rows?.sharing && `${formatRows(rows.sharing)} of ${left} repeated an earlier key.`,
      rows?.repeated && `${formatRows(rows.repeated)} of ${right} repeated an earlier row and went unused.`,
    ]
      .filter(Boolean)
      .join(' '),
  pairedDespite: (file: string, columns: string[]) =>
    `${file} differs in ${quoteAll(columns, 3)}, and the key that you named was trusted.`,
  joinedRenamed: (column: string, name: string) =>
    `The files differ in ${quote(column)}, so the joined column is named ${JSON.stringify(name)}.`,

  taxonomyCycle: (file: string, column: string, cycle: string[]) =>
    `${taxonomyIn(file, column)} has a cycle: "${cycle.join('" → "')}". Remove one of these links.`,
  taxonomyTooDeep: (file: string, column: string, most: number, value: string) =>
    `${taxonomyIn(file, column)} has more than ${most} levels above "${value}". Check its parents.`,
  taxonomyTwoParents: (file: string, column: string, child: string, parents: string[]) =>
    `${taxonomyIn(file, column)} gives "${child}" two parents, "${parents.join('" and "')}". Keep one.`,
  taxonomyEmpty: (file: string) =>
    `${file} gives no value a parent. Use JSON {"column": {"child": "parent"}}, or a CSV with a column per level.`,
  taxonomySyntax: (file: string, line: number) => `${file} is not valid JSON at line ${line}. ${taxonomyForm}`,
  taxonomyNoObject: (file: string, column: string | null) =>
    `${column === null ? file : `"${column}" in ${file}`} is not a JSON object. ${taxonomyForm}`,
  taxonomyParentList: (file: string, column: string, child: string) =>
    `In ${file}, the parent of "${child}" in "${column}" must be one name. ${taxonomyForm}`,
});
