"""Writes one nested table in each format, into the folder that is given."""
import datetime
import sys

import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet

meta = pa.struct([("lang", pa.string()), ("p", pa.float32()), ("day", pa.date32()), ("user", pa.struct([("age", pa.int64())]))])
table = pa.table({
    "meta": pa.array([{"lang": "NA", "p": 0.1, "day": datetime.date(2024, 1, 31), "user": {"age": 7}}, None], meta),
    "counts": pa.array([[("a", 0.1)], [("b", 0.2)]], pa.map_(pa.string(), pa.float32())),
    "tags": [["x", "y"], []],
    "turns": [[{"role": "user"}, {"role": "bot"}], []],
})
pyarrow.parquet.write_table(table, f"{sys.argv[1]}/nested.parquet")
pyarrow.feather.write_feather(table, f"{sys.argv[1]}/nested.arrow")
