"""One log, with its objects and lists in every form that a file gives them."""
import json
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

ODD = "it's \"a\".b\\ $[0]\n/~"
TAGS = [["sql", "join"], [], None, ["SQL", "mysql"], ["it's", ODD, None], ["退款", "a, b", "None", "\u200d😀"], ["sql"]]
JOINED = ["a|it's", "b|a", "", "a|b|it's", None, "ab", "b|ab", "a"]
TURNS = [
    [{"role": "system", "content": "You are a helpful assistant here"}, {"role": "user", "content": "Why is it NOT working, café?"}],
    [{"role": "user", "content": "Nothing at all seems to work now"}, {"role": "tool", "content": None}],
    [],
    None,
]
CHATS = [
    [{"from": "human", "value": "Where is my refund, please?"}, {"from": "gpt", "value": "Here it is"}, {"from": "human", "value": "That is not what I asked for"}],
    [{"from": "human", "value": "Here is a question for you"}, {"from": "AI", "value": "No refund"}],
    [{"from": "gpt", "value": "Here is your refund"}],
    [{"value": "Nobody asks for a refund in this turn"}],
    [{"from": "gpt"}],
    [],
    None,
]


def meta(row):
    pick = lambda *cells: cells[row % len(cells)]
    if row % 11 == 3:
        return None
    return {
        "language": pick("en", "de", None, "NA", "日本語"),
        "tokens": pick(5, 120, None, 40),
        "heat": pick(0.3, 0.7, 0.1, None, 1.5),
        "cached": pick(True, False, None),
        "day": pick("2024-03-09 10:00:00", "2024-03-10 23:30:00", None, "2024-04-01 00:00:00"),
        "note": pick("not good", "Café, NOT bad", "", None, "knot"),
        "topics": pick(["a", "b"], [], None, ["b"]),
        "areas": pick(*JOINED),
        "user": pick({"tier": "free"}, {"tier": "paid"}, None),
        ODD: pick("x", "y"),
    }


rows = [
    {
        "id": row,
        "meta": meta(row),
        "tags": TAGS[row % 7],
        "labels": [[1, 20], [], [100000], None, [2, 1, 3]][row % 5],
        "tag": [["sql"], ["it's"], None, ["py"]][row % 4],
        "label": [[0], [1], [1]][row % 3],
        "kinds": JOINED[row % 8],
        "turns": TURNS[row % 4],
        "chat": CHATS[row % 7],
        "calls": [[{"name": "search", "ms": 12}], [], [{"name": "run", "ms": 700}], None, [{"name": None, "ms": 3}]][row % 5],
    }
    for row in range(154)
]
nested = [name for name in rows[0] if name not in ("id", "kinds")]


def printed(spell, gap=None, **more):
    cells = [{**row, **{name: gap if row[name] is None else spell(row[name]) for name in nested}} for row in rows]
    return pd.DataFrame(cells).assign(**{name: list(map(spell, column)) for name, column in more.items()})


mixed = [[[1, "a"], ["1"], [2, True, "b"], []][row % 4] for row in range(len(rows))]
with open("log.jsonl", "w") as file:
    for row, items in zip(rows, mixed):
        print(json.dumps({**{key: value for key, value in row.items() if value is not None or row["id"] % 2}, "mixed": items}), file=file)
printed(json.dumps, mixed=mixed).to_csv("json.csv", index=False)
printed(repr, mixed=mixed).to_csv("python.csv", index=False)
printed(json.dumps, "?").to_csv("json-gaps.csv", index=False)
printed(repr, "None").to_csv("python-gaps.csv", index=False)
printed(json.dumps, "").to_parquet("strings.parquet")

maps = {
    "headers": (pa.string(), pa.string(), [{"os": "mac", ODD: "x"}, {}, None, {"os": "linux"}]),
    "counts": (pa.int64(), pa.int64(), [{7: 1}, {7: 5, 8: 2}, None]),
    "judges": (pa.string(), pa.struct([("grade", pa.string())]), [{"a": {"grade": "A"}}, {"b": {"grade": "B"}}, None]),
    "groups": (pa.string(), pa.list_(pa.string()), [{"a": ["x", "y"]}, {"a": []}, {}, None]),
}
table = pa.Table.from_pylist(rows)
table = table.append_column("codes", table["kinds"].dictionary_encode())
for name, (keys, values, cycle) in maps.items():
    table = table.append_column(name, pa.array([cycle[row["id"] % len(cycle)] for row in rows], pa.map_(keys, values)))
pq.write_table(table, "log.parquet")
with pa.ipc.new_file("log.arrow", table.schema) as file:
    file.write_table(table)

# Lists come out of Parquet as numpy's arrays, which print with no commas.
pd.read_parquet("log.parquet", columns=["id", "meta", "tags", "labels", "tag", "label"]).to_csv("numpy.csv", index=False)
pd.DataFrame({"id": range(len(rows)), "tags": [tags if tags is None else [tuple, set][at % 2](tags) for at, tags in enumerate(row["tags"] for row in rows)]}).to_csv("sets.csv", index=False)
