import { wrappedComment } from '../model/comments';
import { freeVariable } from './inserted-code';
import type { BlockScan } from './scan-block';
import type { Lookup, Transformed } from './trace-features';

const note = (text: string): string[] => wrappedComment('pandas', text).split('\n');
const indented = (lines: readonly string[]): string[] => lines.map((line) => `    ${line}`);

const stillTransformed = (transformers: readonly string[]): string[] =>
  transformers.length === 0
    ? []
    : note(
        `What was transformed by ${[...new Set(transformers)].join(' and ')} is saved that way, so findings will not be in its own units. Put the raw features of these rows here if you have them.`,
      );

const unscaled = (name: string, features: string, scaler: string, raw: string): string[] => [
  ...note(`${features} was scaled. This undoes that, and rounds off the error of doing so.`),
  `${raw} = np.asarray(${scaler}.inverse_transform(${features}))`,
  `${name} = {`,
  `    str(name): column.astype(float).round(min(13, np.finfo(column.dtype).precision) - int(np.ceil(np.log10(np.nan_to_num(abs(column)).max() or 1)))) + 0`,
  `    for name, column in zip(getattr(${scaler}, "feature_names_in_", getattr(${features}, "columns", range(${raw}.shape[1]))), ${raw}.T)`,
  '}',
];

/** Only a run shows whether the truth has an index, and whether that is still the one that it was split with. */
const lookedUp = (name: string, { frame, truths, part, transformers }: Lookup): string[] => [
  `if isinstance(${truths}, pd.Series) and ${truths}.index.is_unique and ${truths}.reindex(${part}.index).equals(${part}):`,
  ...indented([
    ...note('The same rows, as they were before the split.'),
    ...stillTransformed(transformers),
    `${name} = pd.DataFrame(${frame}).iloc[${truths}.index.get_indexer(${part}.index)]`,
  ]),
];

/** Python that gets as near to the raw features as the code allows, and the expression that then holds them. */
export function rawFeatures(
  features: string,
  { transformers, scaler, lookup }: Transformed,
  scans: readonly BlockScan[],
  isPandas: boolean,
): { lines: string[]; code: string } {
  if (transformers.length === 0) return { lines: [], code: features };
  const [code, raw] = ['features', 'unscaled'].map((name) => freeVariable(name, scans));
  const direct = scaler
    ? [...stillTransformed(transformers.slice(1)), ...unscaled(code, features, scaler, raw)]
    : [...stillTransformed(transformers), `${code} = ${features}`];
  if (!lookup || !isPandas) return { lines: direct, code };
  const warning = 'print("The raw features could not be looked up, so transformed ones are saved.")';
  return { lines: [...lookedUp(code, lookup), 'else:', ...indented([warning, ...direct])], code };
}
