import type { View } from '../../model/engine-api';
import { message } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import { takeInput, withUnmatched, type Input } from '../table/input';
import { RowSet } from '../table/row-set';
import { isNumber, take } from '../table/table';
import { withoutFeatures, type Dataset } from './dataset';
import { resolveDataset, type Purpose } from './resolve';
import { wildPredictions, wildRows } from './rows/wild-rows';

/** A joined file that holds the truth says which rows need a prediction. */
function omitsRows({ unmatched }: Input, { roles: { truth, prediction, score } }: Dataset): boolean {
  const isJoined = (name: string | null): boolean => unmatched?.columns.some((column) => column.name === name) ?? false;
  return isJoined(truth) && !isJoined(prediction ?? score);
}

/** The views in which a lack of predictions or of truths may show. */
export const gapViews = (input: Input, plain: Dataset): View[] => [
  ...(plain.lacking !== undefined || omitsRows(input, plain) ? (['missing'] as const) : []),
  ...(plain.lacksTruth ? (['unlabelled'] as const) : []),
];

/** Rows of the plain dataset as rows of its input. */
const inFile = ({ table }: Input, { fileRows }: Dataset, rows: RowSet): RowSet =>
  RowSet.of(table.rowCount, fileRows ? take(fileRows, rows.indices()) : rows.indices());

const withoutRows = (input: Input, rows: RowSet): Input =>
  rows.size === 0 ? input : takeInput(input, RowSet.all(rows.rowCount).without(rows).indices());

/** A wild prediction is as good as none. Any other wild row is no doing of the model's. */
function withWildAsMissing(input: Input, plain: Dataset): Input {
  const [own, all] = [wildPredictions(plain), wildRows(plain)].map((rows) => inFile(input, plain, rows));
  const columns = input.table.columns.map((column) =>
    own.size > 0 && column.name === plain.roles.prediction && isNumber(column)
      ? { ...column, values: column.values.map((value, row) => (own.has(row) ? NaN : value)) }
      : column,
  );
  return withoutRows({ ...input, table: { ...input.table, columns } }, all.without(own));
}

/** `plain` is what the same input and options give as they stand. */
export function resolveView(input: Input, given: RoleOptions, purpose: Purpose, plain: Dataset, view: View): Dataset {
  const { truth, prediction, score, features } = plain.roles;
  // Other rows must not lead to another guess.
  const options = { ...given, truth: truth ?? given.truth, prediction: prediction ?? given.prediction };
  if (view === 'periods') return resolveDataset(input, given, purpose, view);
  if (view === 'tamed')
    return resolveDataset(withoutRows(input, inFile(input, plain, wildRows(plain))), options, purpose);
  const unmatched = view !== 'unlabelled' && omitsRows(input, plain) ? input.unmatched : undefined;
  const whole = unmatched ? withUnmatched(input, unmatched, [prediction, score]) : input;
  if (view === 'filled') return resolveDataset(withWildAsMissing(whole, plain), options, purpose, view);

  // A protected group that gets no predictions, or no truth, is a finding, whether or not its column is a feature.
  const { protected: named = [], include = [], ignore = [] } = options;
  const added = named.filter((name) => !features.includes(name));
  const wider = { include: [...include, ...added], ignore: ignore.filter((name) => !added.includes(name)) };
  const dataset = resolveDataset(whole, { ...options, ...wider }, purpose, view);
  const known = unmatched?.columns.map(({ name }) => name);
  const sourcesOf = (name: string): string[] =>
    dataset.roles.regrouped?.find(({ feature }) => feature === name)?.sources ?? [name];
  const unknown = dataset.features.filter(
    ({ name }) => known && !sourcesOf(name).every((source) => known.includes(source)),
  );
  return withoutFeatures(dataset, unknown, message('empty'));
}
