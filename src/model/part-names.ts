/** As Spark, Dask, pyarrow, DuckDB, Hive and polars name the files of one table. The menus in package.json repeat it. */
export const partName = /^(part[-.]\d|[\da-f]{32}(-\d+\.|\.parquet)|data_\d{1,3}\.|0\d{5}_\d|0000\d{4}\.|_SUCCESS$)/;
