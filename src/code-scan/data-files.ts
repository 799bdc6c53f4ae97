export const tableExtensions = 'csv tsv parquet pq arrow feather ipc jsonl ndjson xlsx gz'.split(' ');

const tableName = new RegExp(`\\.(${tableExtensions.join('|')})$`, 'i');

export function isTableName(path: string): boolean {
  return tableName.test(path);
}

/** As Spark and Dask name the files of one table. */
export function isPartName(name: string): boolean {
  return /^part[-.]\d/.test(name) || name === '_SUCCESS';
}
