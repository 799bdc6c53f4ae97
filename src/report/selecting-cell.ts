import type { Provenance } from '../model/audit';
import type { Condition } from '../model/condition';
import type { InputFile } from '../model/input';
import { UserError } from '../model/message';
import { baselineGaps } from './baseline-gaps';
import { columnsToKeep, selectingCode, testedConditions } from './filter-code';
import { joiningCode, textKeys, type Frames } from './joining-code';
import { importsFor, readingCode } from './reading-code';

export interface CellPlan extends Frames {
  /** As the cell is to spell them. */
  paths: Partial<Record<InputFile['role'], string>>;
  /** For a rule: the part of the split that its count is of. */
  part?: 'train' | 'test';
  /** For a finding about missing predictions, which also counts the rows that only a joined truth has. */
  lacksPredictions?: boolean;
}

function appending({ language, frame, spare }: CellPlan): string {
  return {
    pandas: `${frame} = pd.concat([${frame}, ${spare}], ignore_index=True)`,
    polars: `${frame} = pl.concat([${frame}, ${spare}], how="diagonal_relaxed")`,
    r: `${frame} <- rbind(${frame}, ${spare})`,
  }[language];
}

/**
 * Code that reads the audited files and selects the rows that were counted. It trusts none of the user's variables: in a
 * notebook any of them may have been changed since, or never have had the types that the file has.
 */
export function selectingCell(conditions: readonly Condition[], result: Provenance, plan: CellPlan): string {
  const { language, frame, spare, paths } = plan;
  const [test, beside] = (['test', 'join'] as const).map((wanted) => result.inputs.find(({ role }) => role === wanted));
  const minedPart = result.parts?.[plan.part ?? 'train'];
  const part = minedPart ? plan.part : result.part;
  const first = (part === 'test' ? test : undefined) ?? result.inputs[0];
  const second = part === undefined ? test : undefined;
  const scope = [...result.scope, ...(minedPart?.condition ? [minedPart.condition] : [])];
  const tested = testedConditions(conditions, { ...result, scope });
  const isJoined = (column: string): boolean => beside?.adds?.includes(column) ?? false;
  const needsJoin = plan.lacksPredictions || tested.some(({ column }) => isJoined(column));
  const joined = needsJoin ? beside : undefined;
  const gaps = baselineGaps(result, plan, paths.baseline);
  const paired = [joined, gaps?.file].filter((file) => file !== undefined);
  const context = {
    ...result,
    scope: [...scope, ...(gaps?.scope ?? [])],
    columns: [...result.columns, ...(gaps?.columns ?? [])],
    frame,
    inputs: [first, ...paired],
    kept: paired.flatMap((file) => [0, 1].flatMap((side) => textKeys(file, side))),
  };
  const kept = columnsToKeep(conditions, language, context);
  const keepsAll = !!plan.lacksPredictions && isJoined(result.roles.truth ?? '');
  const read = (file: InputFile, into: string): string => {
    const path = paths[file.role] ?? file.name;
    // polars and R mind a type for a column that the file lacks.
    const isOwn = (name: string): boolean =>
      file === joined
        ? keepsAll || isJoined(name) || textKeys(file, 1).includes(name)
        : !isJoined(name) && result.columns.some((column) => column.name === name);
    const code = readingCode(language, { file, path, frame: into, kept: kept.filter(isOwn), columns: result.columns });
    if (code === undefined) throw new UserError('noReadingCode', [file.name]);
    return code;
  };
  // Rows that only one file has would bring their keys in two spellings, or have none.
  const mixesKeys = ({ key = [], looseKey }: InputFile): boolean =>
    !!looseKey && (looseKey.hasGaps || tested.some(({ column }) => key.flat().includes(column)));
  if (joined && (!joined.key || (test && joined.key.length === 0) || (keepsAll && mixesKeys(joined))))
    throw new UserError('noJoiningCode', [joined.name]);
  const reading = [
    read(first, frame),
    ...(second ? [read(second, spare), appending(plan)] : []),
    ...(joined ? [read(joined, spare), joiningCode(plan, [first, joined], keepsAll)] : []),
    ...(gaps?.lines ?? []),
  ];
  const imports = language === 'r' ? [] : [...importsFor(reading.join('\n')), ''];
  return [...imports, ...reading, selectingCode(conditions, language, context)].join('\n');
}
