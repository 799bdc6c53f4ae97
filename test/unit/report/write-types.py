"""Writes columns of every special type, in each format that can hold them, into the current folder."""
import datetime as dt
from decimal import Decimal
from zipfile import ZipFile

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

count = 600
steps = np.arange(count)
# Every 13 hours and a bit, so that all hours occur, and both changes of the clock.
moments = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(steps * 48_660, "s")).mask(steps % 50 == 7)
waits = pd.Series(pd.to_timedelta(steps * 907 - 20_000, "s").as_unit("us")).mask(steps % 50 == 8)
utc = moments.dt.tz_localize("UTC")


def cycle(*values):
    return [values[step % len(values)] for step in steps]


def write_arrow(table, path, **options):
    with pa.ipc.new_file(path, table.schema, options=pa.ipc.IpcWriteOptions(**options)) as file:
        file.write(table)


common = pd.DataFrame(
    {
        "id": steps,
        "seen": moments,
        "utc": utc,
        "tokyo": utc.dt.tz_convert("Asia/Tokyo"),
        "york": utc.dt.tz_convert("America/New_York"),
        "fixed": utc.dt.tz_convert(dt.timezone(dt.timedelta(hours=-3))),
        "day": moments.dt.date,
        "clock": moments.dt.time,
        "wait": waits,
        "long": pd.to_timedelta(steps, "D").as_unit("ns"),
        "price": cycle(Decimal("6.18"), Decimal("0.30"), None, Decimal("5.53"), Decimal("0.07")),
        "fine": cycle(Decimal("6.180000000000000000"), Decimal("1234.567"), Decimal("0.3")),
        "single": np.float32(cycle(0.1, 0.3, 0.7)),
        "zip": cycle("02134", "100000", "00501", None),
        "version": cycle("3.1", "3.10", "3.9", None),
        "region": cycle("NA", "EU", None, "None", "APAC"),
        "grade": cycle("T", "F"),
    }
)
periods = {
    name: moments.dt.to_period(frequency)
    for name, frequency in {"month": "M", "quarter": "Q", "fiscal": "Q-MAR", "year": "Y", "week": "W-WED", "daily": "D"}.items()
}
bands = pd.arrays.IntervalArray.from_tuples(cycle((0, 0.5), (0.5, np.inf), None, (0, 2)), closed="left")
typed = common.assign(**periods, band=bands, digits=(steps / 8).astype(str), minutes=moments.dt.strftime("%H:%M"))
typed.to_parquet("types.parquet")
typed.to_feather("types.arrow")

text = common.drop(columns=["single"]).assign(
    month=periods["month"],
    quarter=periods["quarter"],
    india=utc.dt.tz_convert("Asia/Kolkata"),
    named=moments.dt.strftime("%d %b %Y"),
    spelled=moments.dt.strftime("%A, %B %d, %Y %I:%M %p"),
    american=moments.dt.strftime("%m/%d/%Y %I:%M:%S %p"),
    german=common["tokyo"].dt.strftime("%d.%m.%Y %H:%M %z"),
    minutes=moments.dt.strftime("%H:%M"),
    halves=moments.dt.strftime("%I:%M %p"),
    python=waits.map(lambda wait: None if pd.isna(wait) else str(wait.to_pytimedelta())),
    iso=waits.map(lambda wait: None if pd.isna(wait) else wait.isoformat()),
    timestamp=(moments - pd.Timestamp(0)).dt.total_seconds().astype("Int64"),
    when=((moments - pd.Timestamp(0)) / pd.Timedelta(1, "ms")).astype("Int64"),
    order_date=(moments.dt.floor("h") - pd.Timestamp("1899-12-30")) / pd.Timedelta(1, "D"),
    price=common["price"].astype(float),
    fine=common["fine"].astype(float),
)
text.to_csv("types.csv", index=False)
numbers = ["id", "price", "fine", "timestamp", "when", "order_date"]
records = text.assign(**{name: text[name].map(str, na_action="ignore") for name in text if name not in numbers})
records.to_json("types.jsonl", orient="records", lines=True)
text[["id", "price", "zip", "clock"]].to_csv("semicolons.csv", index=False, sep=";", decimal=",")
with pd.ExcelWriter("types.xlsx") as book:
    common[["id", "seen", "region", "zip", "version"]].to_excel(book, index=False)
    # pandas would write these as text and as numbers.
    for place, (name, cells) in enumerate({"clock": common["clock"], "wait": waits.where(waits > pd.Timedelta(0))}.items(), 6):
        for row, cell in enumerate([name, *cells], 1):
            book.sheets["Sheet1"].cell(row, place, None if pd.isna(cell) else cell)

plain = records[["id", "price", "zip", "version", "region", "when"]].assign(city=cycle("Zürich", "Köln", "Genève"))
for orient in ["records", "columns", "index", "split", "table"]:
    plain.to_json(f"{orient}.json", orient=orient)
open("keyed.json", "w").write('{"model": "a", "rows": %s}' % plain.to_json(orient="records"))
plain.to_csv("latin.csv", index=False, sep="\t", encoding="cp1252")
open("titled.csv", "w", encoding="utf-8").write("Predictions\n\n" + plain.to_csv(index=False))
plain.to_csv("packed.csv.gz", index=False)
with ZipFile("packed.zip", "w") as archive:
    archive.writestr("README", "Predictions")
    archive.writestr("out/p.csv", plain.to_csv(index=False, sep="|"))
with pa.output_stream("packed.csv.zst") as stream:
    stream.write(plain.to_csv(index=False).encode())
with pd.ExcelWriter("sheets.xlsx") as book:
    plain[:9].to_excel(book, sheet_name="train", index=False)
    plain.to_excel(book, sheet_name="test", index=False, startrow=2)
declarations = "@relation r\n@attribute id numeric\n@attribute price real\n@attribute zip {02134,100000,00501}\n@data\n"
open("weka.arff", "w").write(declarations + plain[["id", "price", "zip"]].to_csv(index=False, header=False, na_rep="?"))

small = common[["id", "region", "seen", "grade"]]
small.set_index("seen").to_parquet("index.parquet")
small.set_index(["grade", "seen"]).to_parquet("levels.parquet")
unnamed = small.set_index("grade").rename_axis(None).rename({"T": "a", "F": "b"})
unnamed.to_parquet("unnamed.parquet")
unnamed.to_csv("unnamed.csv")

pd.DataFrame({"id": steps, "band": pd.cut(steps, [-1, 300, 700])}).to_feather("cut.arrow")
keys = pa.array([Decimal(10**18 + int(step)) for step in steps], pa.decimal128(38, 0))
pq.write_table(pa.table({"id": keys, "y_pred": steps}), "keys.parquet")
write_arrow(pa.table({"id": keys, "y_true": steps})[::-1], "keys.arrow")
duckdb.sql("COPY (SELECT range AS id, to_months(range::INT) AS gap FROM range(9)) TO 'interval.parquet'")
write_arrow(pa.table({"id": [1], "gap": pa.array([(1, 2, 3)], pa.month_day_nano_interval())}), "interval.arrow")
wide = pl.DataFrame({"id": [1, 2], "sum": pl.Series([-5, None], dtype=pl.Int128), "key": pl.Series([2**100, 1], dtype=pl.Int128)})
wide.write_ipc("int128.arrow")
wide.write_parquet("int128.parquet")
write_arrow(pa.table({"x": np.zeros(300_000)}), "zeros.arrow", compression="zstd")
write_arrow(pa.table({"wait": pa.array([1500, None], pa.duration("ms"))}), "legacy.arrow", use_legacy_format=True)

spans = pd.DataFrame({"id": steps, "wait": waits * 4, "week": periods["week"].astype(str).mask(moments.isna())})
spans.loc[:20, "wait"] -= pd.Timedelta(1, "D")
spans.loc[30, "wait"] = pd.Timedelta(-2, "D")
duckdb.sql("COPY spans TO 'duck.csv'")
duckdb.sql("COPY (SELECT id, CASE WHEN wait > INTERVAL 0 SECOND THEN wait END AS wait FROM spans) TO 'duck.parquet'")
pl.from_pandas(spans).write_ndjson("polars.jsonl")
pl.from_pandas(common[["id", "clock"]]).write_ipc("polars.arrow")
common[["id", "york", "tokyo"]].set_index("tokyo").to_json("zones.json", orient="table")
common[["id", "wait"]].to_json("waits.json", orient="table")
common[["id", "clock"]].to_excel("clock.xlsx", index=False)
common[["id", "grade"]].to_parquet("folder", partition_cols=["grade"])
stamped = pd.DataFrame({"id": steps, "x": 0.5}, pd.Timestamp("2024-01-01") + pd.to_timedelta(steps * 48_661, "s"))
for orient in ["columns", "index", "split"]:
    stamped.set_axis(stamped.index.as_unit("ms")).to_json(f"stamped-{orient}.json", orient=orient)
    stamped.set_axis(steps * 3 + 1).to_json(f"numbered-{orient}.json", orient=orient)
