import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { frameCode, savingCell } from '../../../src/code-scan/inserted-code';
import { pathMentions } from '../../../src/code-scan/path-mentions';
import { scanBlock } from '../../../src/code-scan/scan-block';
import { readTable } from '../../../src/io/read-table';
import { filterCell } from '../../../src/report/filter-code';
import { pythonTools } from '../../support/conda';

describe('inserted cells, run by the real libraries', () => {
  let cwd;
  before(function () {
    this.timeout(900_000);
    pythonTools();
    cwd = mkdtempSync(join(tmpdir(), 'blindspot-cells-'));
  });
  after(() => rmSync(cwd, { recursive: true }));
  const run = (...cells) => execFileSync(pythonTools(), ['-c', cells.join('\n')], { cwd, encoding: 'utf8' });
  const scan = (text) => scanBlock({ language: 'python', text, offset: 0 });

  // The pandas frame has a shuffled index, which must not be aligned with the truth's.
  for (const setUp of [
    'import pandas as pd\nX_test = pd.DataFrame({"age": [30, 40]}, index=[7, 3])\ny_test = pd.Series([1, 0])',
    'import polars as pl\nX_test = pl.DataFrame({"age": [30, 40]})\ny_test = pl.Series([1, 0])',
  ]) {
    it(`save the unscaled features, truth and prediction after ${setUp.split('\n')[0]}`, () => {
      const notebook = `${setUp}\nclass model:\n    predict = lambda X: X\nX_test_scaled = [[0], [1]]\nmodel.predict(X_test_scaled)`;
      const scanned = scan(notebook);
      run(notebook, savingCell(scanned.predictions[0], [scanned], 'saved.csv'));
      assert.equal(readFileSync(join(cwd, 'saved.csv'), 'utf8'), 'age,y_true,y_pred\n30,1,0\n40,0,1\n');
    });
  }

  it("read the file where the frame is a function's own, whatever the file is called", async () => {
    const path = `it's "$&" é.tsv`;
    writeFileSync(join(cwd, path), 'a\tb\n1\t2\n');
    const scanned = scan('def save(df):\n    df.to_csv("p.tsv")\npredictions = 1');
    const { dialect, frame, setUp } = frameCode(pathMentions([scanned])[0], [scanned], () => false);
    const { files } = await readTable(join(cwd, path), {}, () => {});
    const cell = filterCell([], dialect, { columns: [], scope: [], inputs: files, frame }, setUp ?? path);
    assert.equal(frame, 'predictions_2');
    assert.equal(run(cell, `print(list(${frame}.columns))`).trim(), "['a', 'b']");
  });
});
