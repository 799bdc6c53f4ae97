"""Writes one table in pandas' JSON layouts, in archives and in workbooks, into the folder given."""
import datetime as dt
import os
import sys
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
from openpyxl.chart import BarChart, Reference
from openpyxl.utils.datetime import CALENDAR_MAC_1904

os.chdir(sys.argv[1])
count = 9000
frame = pd.DataFrame(
    {
        "region": [["EU", "US", "Zürich"][row * 3 // count] for row in range(count)],
        "id": [2**62 + row for row in range(count)],
        "x": [None if row % 9 == 0 else row / 4 for row in range(count)],
        "y": [row % 2 for row in range(count)],
    }
)
shuffled = frame.sample(frac=1, random_state=1)
frame.to_csv("table.csv", index=False)
shuffled.to_csv("shuffled.csv")
for orient in ["records", "columns", "index", "split", "values"]:
    frame.to_json(f"{orient}.json", orient=orient, indent=2 * (orient == "records"))
    shuffled.to_json(f"shuffled-{orient}.json", orient=orient)
frame.to_json("table.json", orient="table", index=False)
frame.to_csv("table.csv.zip", index=False)
frame.to_csv("table.csv.tar.gz", index=False)
frame.to_parquet("table.parquet")
for name in ["table.csv", "table.parquet", "records.json"]:
    with pa.output_stream(f"{name}.zst", compression="zstd") as packed:
        packed.write(open(name, "rb").read())
with zipfile.ZipFile("bzip2.zip", "w", zipfile.ZIP_BZIP2) as archive:
    archive.write("table.csv")

small = frame.drop(columns="id")[::30]
small.to_csv("small.csv", index=False)
small.set_index(["region", "y"]).to_excel("merged.xlsx")


def book(name, change=None, **sheets):
    with pd.ExcelWriter(name, engine="openpyxl") as writer:
        for title, table in sheets.items():
            table.to_excel(writer, sheet_name=title, index=False)
        if change:
            change(writer.book)


def add_chart(workbook):
    chart = BarChart()
    chart.add_data(Reference(workbook["Data"], min_col=2, min_row=1, max_row=9))
    workbook.create_chartsheet("Chart", 0).add_chart(chart)


def hide(workbook):
    workbook["Raw"].sheet_state = "hidden"


def add_title(workbook):
    sheet = workbook["Data"]
    sheet.insert_rows(1)
    sheet["A1"] = "Predictions"
    sheet.merge_cells("A1:C1")


def add_formulas(workbook):
    workbook["Data"]["D1"] = "y_pred"
    for row in range(2, len(small) + 2):
        workbook["Data"][f"D{row}"] = f"=1-C{row}"


book("sheets.xlsx", train=small, test=small[:25])
book("models.xlsx", forest=small, linear=small[:200])
book("chart.xlsx", add_chart, Data=small)
book("hidden.xlsx", hide, Data=small[:10], Raw=small)
book("title.xlsx", add_title, Data=small)
book("formulas.xlsx", add_formulas, Data=small)
# XlsxWriter stores a zero where openpyxl stores nothing.
with zipfile.ZipFile("formulas.xlsx") as given, zipfile.ZipFile("zeros.xlsx", "w") as changed:
    for name in given.namelist():
        xml = given.read(name)
        for empty in [b"<v></v>", b"<v />", b"<v/>"]:
            xml = xml.replace(empty, b"<v>0</v>")
        changed.writestr(name, xml)

for name in ["dates.xlsx", "dates-1904.xlsx"]:
    workbook = openpyxl.Workbook()
    if "1904" in name:
        workbook.epoch = CALENDAR_MAC_1904
    sheet = workbook.active
    sheet.append(["day", "compact", "at"])
    for row in [2, 3]:
        sheet.append([dt.date(2024, 1, row), dt.date(2024, 1, row), dt.time(row, 0, 20)])
        sheet[f"B{row}"].number_format = "yyyymmdd"
    workbook.save(name)
