const sureExtensions = 'csv tsv parquet pq arrow feather ipc jsonl ndjson xlsx arff gz zst'.split(' ');
/** Most such files hold no table. */
const sharedExtensions = ['json', 'zip'];
const likelyWords = [
  '[pP]red',
  '[sS]cor',
  '[rR]esult',
  '[iI]nfer',
  '[eE]val',
  '[oO]utput',
  '[tT]est',
  '[tT]able',
  '.[ct]sv',
];

export const tableExtensions = [...sureExtensions, ...sharedExtensions];

/** The names that a search of a whole workspace looks for. */
export const tableNameGlobs = [
  ...sureExtensions.map((extension) => `*.${extension}`),
  ...sharedExtensions.flatMap((extension) => likelyWords.map((word) => `*${word}*.${extension}`)),
];

const tableName = new RegExp(`\\.(${tableExtensions.join('|')})$`, 'i');

export function isTableName(path: string): boolean {
  return tableName.test(path);
}
