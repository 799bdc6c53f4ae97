import { buffer } from 'node:stream/consumers';
import { Parser } from 'saxen';
import type { Archive } from './zip';

/** Counted from zero. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

/** What the library that reads the cells does not tell of a sheet. */
export interface SheetOutline {
  readonly name: string;
  readonly isHidden: boolean;
  /** Its cells that hold something. */
  size: number;
  rows: number;
  columns: number;
  /** The highest number of a row, even an empty one. */
  lastRow: number;
  readonly merges: [first: Place, last: Place][];
  /** The formulas that have no stored value. */
  uncalculated: Place[];
}

export interface Outline {
  readonly sheets: SheetOutline[];
  /** Whether it counts days from 1904, as on old Macs. */
  readonly is1904: boolean;
  readonly numberFormats: string[];
}

type Survey = Omit<SheetOutline, 'name' | 'isHidden'>;
type Attributes = Record<string, string | undefined>;

const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';
const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

function placeOf(address: string): Place {
  const [, letters = '', row = '1'] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row) - 1, column: column - 1 };
}

async function textIn(archive: Archive, path: string): Promise<string> {
  const file = archive.get(path);
  return file ? (await buffer(file.chunks())).toString() : '<none/>';
}

/** Gives the attributes of the elements with a name. */
async function elementsIn(archive: Archive, path: string): Promise<(name: string) => Attributes[]> {
  const elements: [string, Attributes][] = [];
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) => {
    const entries = Object.entries(attributes()).map(([key, value]) => [withoutPrefix(key), decode(value)]);
    elements.push([withoutPrefix(name), Object.fromEntries(entries)]);
  });
  parser.parse(await textIn(archive, path));
  return (wanted) => elements.flatMap(([name, attributes]) => (name === wanted ? [attributes] : []));
}

/** `isStale`: the workbook asks to be calculated when it is opened. */
function survey(xml: string, isStale: boolean, report: () => void): Survey {
  const sheet: Survey = { size: 0, rows: 0, columns: 0, lastRow: 0, merges: [], uncalculated: [] };
  const zeros: Place[] = [];
  let [tag, value, hasFormula, hasResults] = ['', '', false, false];
  let cell: Attributes = {};
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => {
    tag = withoutPrefix(name);
    if (tag === 'c') [cell, value, hasFormula] = [attributes(), '', false];
    else if (tag === 'row') sheet.lastRow = Math.max(sheet.lastRow, Number(attributes().r) || 0);
    else if (tag === 'f') hasFormula = true;
    else if (tag === 'mergeCell') {
      const [first, last = first] = String(attributes().ref).split(':').map(placeOf);
      sheet.merges.push([first, last]);
    }
  });
  parser.on('text', (text) => void (value ||= tag === 'v' || tag === 't' ? text : ''));
  parser.on('closeTag', (name) => {
    tag = '';
    if (withoutPrefix(name) !== 'c') return;
    const place = placeOf(cell.r ?? '');
    sheet.lastRow = Math.max(sheet.lastRow, place.row + 1);
    if (value === '' && !hasFormula) return;
    if (sheet.size++ % 2 ** 14 === 0) report();
    sheet.rows = Math.max(sheet.rows, place.row + 1);
    sheet.columns = Math.max(sheet.columns, place.column + 1);
    if (!hasFormula) return;
    if (value === '' && cell.t !== 'str') sheet.uncalculated.push(place);
    else if (value === '0') zeros.push(place);
    else hasResults = true;
  });
  parser.parse(xml);
  // XlsxWriter stores 0 for every formula.
  if (isStale && !hasResults) sheet.uncalculated = sheet.uncalculated.concat(zeros);
  return sheet;
}

/** The sheets that hold cells; a chart on a sheet of its own does not. */
export async function outlineOf(archive: Archive, report: () => void): Promise<Outline> {
  const book = await elementsIn(archive, 'xl/workbook.xml');
  const links = (await elementsIn(archive, 'xl/_rels/workbook.xml.rels'))('Relationship');
  const isStale = book('calcPr').some(({ fullCalcOnLoad }) => isTrue(fullCalcOnLoad));
  const sheets: SheetOutline[] = [];
  const paths = new Map(links.filter(({ Type }) => Type?.endsWith('/worksheet')).map(({ Id, Target }) => [Id, Target]));
  const surveyed = new Map<string, Survey>();
  for (const { name = '', id, state = 'visible' } of book('sheet')) {
    const path = paths.get(id)?.replace(/^\/?/, (root) => (root ? '' : 'xl/'));
    if (path === undefined) continue;
    const sheet = surveyed.get(path) ?? survey(await textIn(archive, path), isStale, report);
    surveyed.set(path, sheet);
    if (sheet.size > 0) sheets.push({ ...sheet, name, isHidden: state !== 'visible' });
  }
  return {
    sheets,
    is1904: book('workbookPr').some(({ date1904 }) => isTrue(date1904)),
    numberFormats: (await elementsIn(archive, 'xl/styles.xml'))('numFmt').map(({ formatCode = '' }) => formatCode),
  };
}
