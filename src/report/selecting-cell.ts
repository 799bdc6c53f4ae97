import type { Provenance } from '../model/audit';
import type { Condition } from '../model/condition';
import type { InputFile } from '../model/input';
import { hasCode, UserError, type Message, type MessageCode } from '../model/message';
import type { CodeDialect } from '../model/panel-api';
import type { PartSize } from '../model/roles';
import { asControl, say } from '../present/say';
import { columnsToKeep, selectingCode } from './filter-code';
import { importsFor, readingCode } from './reading-code';
import { visibleJson as quote } from '../model/visible-text';

type Language = Exclude<CodeDialect, 'sql'>;

export interface CellPlan {
  language: Language;
  /** Variables that the cell may assign. */
  frame: string;
  spare: string;
  /** As the cell is to spell them. */
  paths: Partial<Record<InputFile['role'], string>>;
  /** For a rule: the part of the split that its count is of. */
  part?: 'train' | 'test';
  /** For a finding about missing predictions, which also counts the rows that only a joined truth has. */
  lacksPredictions?: boolean;
}

const listOf = (names: readonly string[], language: Language): string =>
  language === 'r' ? `c(${names.map((name) => quote(name)).join(', ')})` : quote(names);

function appending({ language, frame, spare }: CellPlan): string {
  return {
    pandas: `${frame} = pd.concat([${frame}, ${spare}], ignore_index=True)`,
    polars: `${frame} = pl.concat([${frame}, ${spare}], how="diagonal_relaxed")`,
    r: `${frame} <- rbind(${frame}, ${spare})`,
  }[language];
}

/** As the audit joins: every row of the first file stays, or else of both, and a second column of one name is named after its file. */
function joining({ language, frame, spare }: CellPlan, { name, key = [] }: InputFile, keepsAll: boolean): string {
  const suffix = quote(` (${name})`);
  if (key.length === 0)
    return {
      pandas: `${frame} = ${frame}.join(${spare}.set_axis(${frame}.index), rsuffix=${suffix})`,
      polars: `${frame} = ${frame}.hstack(${spare}.rename(lambda name: name + ${suffix} * (name in ${frame}.columns)))`,
      r: `${frame} <- cbind(${frame}, setNames(${spare}, paste0(names(${spare}), ifelse(names(${spare}) %in% names(${frame}), ${suffix}, ""))))`,
    }[language];
  const [left, right] = [0, 1].map((side) =>
    listOf(
      key.map((names) => names[side]),
      language,
    ),
  );
  const distinct = {
    pandas: `${spare}.dropna(subset=${right}).drop_duplicates(${right})`,
    polars: `${spare}.unique(${right})`,
    r: `${spare}[!duplicated(${spare}[${right}]), ]`,
  }[language];
  // Of a column that both files have, the first one's keeps its name; and only the joined file has it on every row.
  const [first, firstKey, second, secondKey] = keepsAll
    ? [distinct, right, frame, left]
    : [frame, left, distinct, right];
  return {
    pandas: `${frame} = ${first}.merge(${second}, "${keepsAll ? 'outer' : 'left'}", left_on=${firstKey}, right_on=${secondKey}, suffixes=("", ${suffix}))`,
    polars: `${frame} = ${first}.join(${second}, how="${keepsAll ? 'full' : 'left'}", left_on=${firstKey}, right_on=${secondKey}, suffix=${suffix})`,
    r: `${frame} <- merge(${first}, ${second}, by.x = ${firstKey}, by.y = ${secondKey}, ${keepsAll ? 'all' : 'all.x'} = TRUE, suffixes = c("", ${suffix}))`,
  }[language];
}

/**
 * Code that reads the audited files and selects the rows that were counted. It trusts none of the user's variables: in a
 * notebook any of them may have been changed since, or never have had the types that the file has.
 */
export function selectingCell(conditions: readonly Condition[], result: Provenance, plan: CellPlan): string {
  const { language, frame, spare, paths } = plan;
  const noticeOf = (code: MessageCode): Message | undefined => result.notices.find((each) => hasCode(each, code));
  const [test, beside] = (['test', 'join'] as const).map((wanted) => result.inputs.find(({ role }) => role === wanted));
  const minedPart = noticeOf('minedAndChecked')?.params[plan.part === 'test' ? 1 : 0] as PartSize | undefined;
  const part = minedPart ? plan.part : noticeOf('onlyPartAudited')?.params[1];
  const first = (part === 'test' ? test : undefined) ?? result.inputs[0];
  const second = part === undefined ? test : undefined;
  const scope = [...result.scope, ...(minedPart?.condition ? [minedPart.condition] : [])];
  const isJoined = (column: string): boolean => beside?.adds?.includes(column) ?? false;
  const needsJoin = plan.lacksPredictions || [...conditions, ...scope].some(({ column }) => isJoined(column));
  const joined = needsJoin ? beside : undefined;
  const context = { ...result, scope, frame, inputs: [first, ...(joined ? [joined] : [])] };
  const kept = columnsToKeep(conditions, language, context);
  const read = (file: InputFile, into: string): string => {
    const path = paths[file.role] ?? file.name;
    const code = readingCode(language, { file, path, frame: into, kept, columns: result.columns });
    if (code === undefined) throw new UserError('noReadingCode', [file.name]);
    return code;
  };
  if (joined && (!joined.key || (test && joined.key.length === 0))) throw new UserError('noJoiningCode', [joined.name]);
  const reading = [
    read(first, frame),
    ...(second ? [read(second, spare), appending(plan)] : []),
    ...(joined
      ? [read(joined, spare), joining(plan, joined, !!plan.lacksPredictions && isJoined(result.roles.truth ?? ''))]
      : []),
  ];
  const imports = language === 'r' ? [] : [...importsFor(reading.join('\n')), ''];
  const caveat = noticeOf('referenceInCode');
  return [
    ...(caveat ? [`# ${say(caveat, asControl)}`] : []),
    ...imports,
    ...reading,
    selectingCode(conditions, language, context),
  ].join('\n');
}
