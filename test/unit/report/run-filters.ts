import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchRows } from '../../../src/engine/table/match-rows';
import { summariseColumn } from '../../../src/engine/table/table';
import { filterCode } from '../../../src/report/filter-code';
import { importsFor, readingCode } from '../../../src/report/reading-code';
import { pythonTools, rTools } from '../../support/conda';

export const languages = ['pandas', 'polars', 'sql', 'r'];

const pythonRunner = `
import ast, functools, json, sys, warnings, duckdb, pandas as pd, polars as pl, pyarrow.feather
warnings.simplefilter("ignore")
@functools.cache
def read(language, reading):
    if language != "sql":
        names = {"pd": pd, "pl": pl}
        exec(reading, names)
        return names
    database = duckdb.connect()
    database.sql("SET TimeZone = 'America/Denver'")
    if reading.startswith("CREATE"): database.sql(reading)
    else: database.from_arrow(pyarrow.feather.read_table(reading)).create("predictions")
    return database
def ids(language, reading, code):
    try:
        if language == "sql": return [row[0] for row in read(language, reading).sql(code).select("id").fetchall()]
        names = dict(read(language, reading))
        *imports, selecting = ast.parse(code).body
        exec(ast.unparse(imports), names)
        return eval(ast.unparse(selecting), names)["id"].to_list()
    except BaseException as error:
        return str(error)
print(json.dumps([ids(*job) for job in json.load(sys.stdin)]))`;

const rRunner = `
jobs <- jsonlite::read_json("jobs.json")
frames <- list()
ids <- function(reading, code) {
  if (is.null(frames[[reading]])) frames[[reading]] <<- eval(str2lang(reading))
  df <- frames[[reading]]
  as.numeric(eval(parse(text = code))$id)
}
selected <- lapply(jobs, \\(job) tryCatch(ids(job[[2]], job[[3]]), error = conditionMessage))
jsonlite::write_json(selected, "selected.json")`;

/** A job for each language: it reads the file as the filter's comment says, or else in the plain way. */
export function jobsFor({ table, files }, conditions, given = languages, scope = []) {
  const [file] = files;
  const context = { columns: table.columns.map(summariseColumn), inputs: files, scope };
  const expected = [...matchRows(table, [...conditions, ...scope]).indices()];
  return given.map((language) => {
    const code = filterCode(conditions, language, context);
    const reading =
      /^(?:#|--) Read it with: (.*)/.exec(code)?.[1] ??
      readingCode(language, { file, path: file.name, columns: context.columns }) ??
      file.name;
    const imports = /pandas|polars/.test(language) ? importsFor(reading) : [];
    return { language, name: file.name, reading: [...imports, reading].join('\n'), code, expected };
  });
}

/** Runs the jobs by the real tools, in a time zone of their own, on files whose `id` counts the rows. */
export function assertSelected(jobs, folder) {
  const options = {
    cwd: folder,
    env: { ...process.env, LC_ALL: 'C.UTF-8', TZ: 'America/Denver' },
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  };
  const listed = (some) => JSON.stringify(some.map(({ language, reading, code }) => [language, reading, code]));
  const [inR, inPython] = [true, false].map((isR) => jobs.filter(({ language }) => (language === 'r') === isR));
  writeFileSync(join(folder, 'jobs.json'), listed(inR));
  writeFileSync(join(folder, 'run.R'), rRunner);
  execFileSync(rTools(), ['run.R'], options);
  const selected = [
    ...JSON.parse(readFileSync(join(folder, 'selected.json'), 'utf8')),
    ...JSON.parse(execFileSync(pythonTools(), ['-c', pythonRunner], { ...options, input: listed(inPython) })),
  ];
  const wrong = [...inR, ...inPython].flatMap(({ name, code, expected }, index) =>
    String(selected[index]) === String(expected)
      ? []
      : `${name}: ${code} gave ${String(selected[index]).slice(0, 150)}, not ${String(expected).slice(0, 30)}`,
  );
  assert.equal(wrong.length, 0, wrong.map((line) => line.replace(/\s+/g, ' ')).join('\n'));
}
