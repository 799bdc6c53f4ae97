"""Writes one table in every way that pandas, pyarrow and polars do, into the folder given."""
import os
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(sys.argv[1])
random = np.random.default_rng(1)
count = 6000


def with_gaps(values, dtype=None):
    return pd.Series(values, dtype=dtype).mask(random.random(count) < 0.1)


seconds = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 3e7, count), "s")
frame = pd.DataFrame(
    {
        "id": 2**62 + np.arange(count),
        "group": np.repeat(["a b", "c/d"], count // 2),
        "count": with_gaps(random.integers(-500, 500, count), "Int64"),
        "amount": with_gaps(random.normal(size=count).round(6)),
        "single": with_gaps(random.normal(size=count), "float32"),
        "flag": with_gaps(random.random(count) < 0.5, "boolean"),
        "region": with_gaps(random.choice(["EU", "NA", "APAC"], count), "category"),
        "city": with_gaps(random.choice(["Zürich", "東京", "a name of more than twelve bytes"], count)),
        "grade": pd.Categorical(random.integers(1, 4, count)),
        "zip": random.choice(["02134", "10001"], count),
        "digits": (random.integers(0, 900, count) / 8).astype(str),
        "day": seconds.date,
        "seen": with_gaps(seconds),
        "zoned": seconds.tz_localize("UTC").tz_convert("America/New_York"),
        "price": [Decimal(int(cents)).scaleb(-2) for cents in random.integers(0, 10**6, count)],
        "late": [None] * (count - 1) + [1.5],
    }
)
frame.to_csv("table.csv", index=False)
for codec in ["snappy", "gzip", "zstd", "brotli", "lz4", None]:
    frame.to_parquet(f"pandas-{codec}.parquet", compression=codec, row_group_size=2500)
for codec in ["lz4", "zstd", "uncompressed"]:
    frame.to_feather(f"pandas-{codec}.feather", compression=codec, chunksize=2500)
    pl.from_pandas(frame.astype({"grade": int})).write_ipc(f"polars-{codec}.arrow", compression=codec)
polars = pl.from_pandas(frame.astype({"grade": int}))
polars.write_parquet("polars.parquet")
polars.write_ipc_stream("polars.arrows")
polars.write_csv("polars.csv")
polars.write_ndjson("polars.jsonl")

table = pa.Table.from_pandas(frame)
pq.write_table(table, "pages-v2.parquet", data_page_version="2.0", data_page_size=1000, use_dictionary=False)
pq.write_to_dataset(table, "partitioned", partition_cols=["group"])
for folder in ["spark-parquet", "spark-csv"]:
    os.mkdir(folder)
    open(f"{folder}/_SUCCESS", "w").close()
    open(f"{folder}/.part-0.crc", "w").write("crc")
for part, (start, end) in {8: (0, 0), 9: (0, 1000), 10: (1000, count)}.items():
    pq.write_table(table[start:end], f"spark-parquet/part-{part}.snappy.parquet", flavor="spark")
    frame[start:end].to_csv(f"spark-csv/part-{part}.csv.gz", index=False)

indexed = pd.DataFrame({"x": [1, 2, 3]}, index=[7, 3, 4])
indexed.to_csv("indexed.csv")
indexed.to_parquet("indexed.parquet")
vector = {"type": 1, "size": None, "indices": None, "values": [0.25, 0.75]}
nested = pa.table({"list": [[1, 2], None], "struct": [{"a": 1}, {"a": 2}], "vector": [vector, vector], "x": [1.0, np.nan]})
pq.write_table(nested, "nested.parquet")
pl.from_arrow(nested).write_ipc("nested.arrow")

sheet = frame.drop(columns=["id", "single", "zoned", "late", "price"])[:300]
sheet.to_csv("sheet.csv", index=False)
with pd.ExcelWriter("book.xlsx") as book:
    pd.DataFrame({"note": ["made today"]}).to_excel(book, sheet_name="Notes")
    sheet.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
    book.sheets["Data"]["A1"] = "Predictions"
