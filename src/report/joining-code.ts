import { suffixOf, type ColumnSummary, type InputFile } from '../model/input';
import { UserError } from '../model/message';
import type { FrameDialect } from '../model/panel-api';
import { columnFor } from '../dialects/code-column';
import { typedValue } from '../dialects/condition-tests';
import { dialects } from './filter-code';
import { visibleJson as quote } from '../model/visible-text';

export type Language = FrameDialect;

export interface Frames {
  language: Language;
  /** Variables that the cell may assign. */
  frame: string;
  spare: string;
}

const listOf = (names: readonly string[], language: Language): string =>
  language === 'r' ? `c(${names.map((name) => quote(name)).join(', ')})` : quote(names);

/** The key columns of one side that must be read as the file writes them. */
export const textKeys = ({ looseKey }: InputFile, side: number): string[] =>
  (looseKey?.columns ?? []).flatMap((pair) => (/category|text/.test(pair[side].kind) ? pair[side].name : []));

function textKey(
  language: Language,
  frame: string,
  { name, missingAs = [], written = {} }: ColumnSummary,
): string | undefined {
  const { header, path, position, index, likeGaps } = written;
  if ((header ?? path ?? position ?? index) !== undefined || (language === 'r' && likeGaps?.includes('NA')))
    return undefined;
  const gaps = listOf([...new Set(['', ...missingAs.map((gap) => gap.trim())])], language);
  return {
    pandas: `${frame}[${quote(name)}].astype("string").str.strip().mask(lambda key: key.isin(${gaps}))`,
    polars: `pl.col(${quote(name)}).cast(pl.String).str.strip_chars().replace(${gaps}, None)`,
    r: `trimws(${frame}[[${quote(name)}]], whitespace = "[\\\\h\\\\v]") |> (\\(key) replace(key, key %in% ${gaps}, NA))()`,
  }[language];
}

/** A key column as the audit compares it: as a number, a time, or a text without its padding. */
function comparedKey(language: Language, frame: string, file: InputFile, summary: ColumnSummary): string | undefined {
  const column = columnFor({ columns: [summary], inputs: [file] }, { column: summary.name });
  const value = typedValue(dialects[language](frame), column);
  if (value === undefined) return textKey(language, frame, summary);
  if (language === 'pandas' || column.shownAs === 'time') return value;
  if (language === 'r') return `as.numeric(${column.kind === 'date' ? `as.POSIXct(${value})` : value})`;
  return `(${value}).cast(${column.kind === 'date' ? 'pl.Datetime("ms")' : 'pl.Float64'})`;
}

/** Code gives each time on its file's own clock, so the two must keep the same, and one that shows no hour twice. */
const shareClock = ([left, right]: readonly ColumnSummary[]): boolean =>
  left.written?.zone === right.written?.zone && /^(UTC|Z|[-+].*|)$/.test(left.written?.zone ?? '');

const keyName = (index: number): string => `join key ${index + 1}`;

/** Gives both frames the columns of `keyName`. */
function keyLines(
  { language, frame, spare }: Frames,
  files: readonly InputFile[],
  columns: ColumnSummary[][],
): string[] {
  return columns.flatMap((pair, index) =>
    [frame, spare].map((own, side) => {
      const [name, value] = [quote(keyName(index)), comparedKey(language, own, files[side], pair[side])];
      if (value === undefined || !shareClock(pair)) throw new UserError('noJoiningCode', [files[1].name]);
      return {
        pandas: `${own}[${name}] = ${value}`,
        polars: `${own} = ${own}.with_columns(${value}.alias(${name}))`,
        r: `${own}[[${name}]] <- ${value}`,
      }[language];
    }),
  );
}

/** As the audit joins: every row of the first file stays, or else of both, and a second column of one name is named after its file. */
export function joiningCode(frames: Frames, files: readonly [InputFile, InputFile], keepsAll: boolean): string {
  const { language, frame, spare } = frames;
  const { name, key = [], looseKey } = files[1];
  const suffix = quote(suffixOf(name));
  if (key.length === 0)
    return {
      pandas: `${frame} = ${frame}.join(${spare}.set_axis(${frame}.index), rsuffix=${suffix})`,
      polars: `${frame} = ${frame}.hstack(${spare}.rename(lambda name: name + ${suffix} * (name in ${frame}.columns)))`,
      r: `${frame} <- cbind(${frame}, setNames(${spare}, paste0(names(${spare}), ifelse(names(${spare}) %in% names(${frame}), ${suffix}, ""))))`,
    }[language];
  const [left, right] = [0, 1].map((side) =>
    listOf(
      key.map((names, index) => (looseKey ? keyName(index) : names[side])),
      language,
    ),
  );
  const distinct = {
    pandas: `${spare}.dropna(subset=${right}).drop_duplicates(${right})`,
    polars: `${spare}.unique(${right})`,
    r: `${spare}[!duplicated(${spare}[${right}]) & complete.cases(${spare}[${right}]), ]`,
  }[language];
  // Of a column that both files have, the first one's keeps its name; and only the joined file has it on every row.
  const [first, firstKey, second, secondKey] = keepsAll
    ? [distinct, right, frame, left]
    : [frame, left, distinct, right];
  const merging = {
    pandas: `${frame} = ${first}.merge(${second}, "${keepsAll ? 'outer' : 'left'}", left_on=${firstKey}, right_on=${secondKey}, suffixes=("", ${suffix}))`,
    polars: `${frame} = ${first}.join(${second}, how="${keepsAll ? 'full' : 'left'}", left_on=${firstKey}, right_on=${secondKey}, suffix=${suffix})`,
    r: `${frame} <- merge(${first}, ${second}, by.x = ${firstKey}, by.y = ${secondKey}, ${keepsAll ? 'all' : 'all.x'} = TRUE, suffixes = c("", ${suffix}))`,
  }[language];
  // polars will not compare 1 with 1.0.
  const types = key.map(([own, other]) => `${quote(other)}: ${frame}.schema[${quote(own)}]`);
  const casting = language === 'polars' ? [`${spare} = ${spare}.cast({${types.join(', ')}})`] : [];
  return [...(looseKey ? keyLines(frames, files, looseKey.columns) : casting), merging].join('\n');
}
