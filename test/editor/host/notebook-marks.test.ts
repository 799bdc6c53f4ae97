import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { predictionsCsv, weakInEast, weakInSouth } from '../support/predictions';
import {
  applyFix,
  closeEverything,
  execute,
  fixesAt,
  inWorkspace,
  lensesOn,
  markLike,
  marksOn,
  messagesOn,
  openNotebook,
  openScript,
  replaceText,
  tabLabels,
  until,
  write,
} from './workbench';

async function openProject(folder, isWeak = weakInSouth) {
  const file = write(`${folder}/out/p.csv`, predictionsCsv(isWeak));
  const notebook = await openNotebook(`${folder}/model.ipynb`, [
    'OUT = "out"\nfeatures = ["age", "region"]',
    'old = pd.read_csv(f"{OUT}/p.csv")',
    'scored.to_csv(os.path.join(OUT, "p.csv"))',
  ]);
  const [constants, reader, writer] = notebook.getCells().map(({ document }) => document);
  const mark = await until(() => marksOn(writer.uri)[0]);
  return { file, notebook, constants, reader, writer, mark };
}

describe('marks in code', () => {
  afterEach(closeEverything);

  it('marks the writer with no command, links the columns and sums up in a lens', async () => {
    const { constants, reader, writer, mark } = await openProject('marked');
    assert.match(mark.message, /^Error rate is 73% where region = south, against 7\.\d% elsewhere; 600 rows/);
    assert.equal(writer.getText(mark.range), 'os.path.join(OUT, "p.csv")');
    assert.deepEqual(marksOn(reader.uri), []);
    const [{ location }] = mark.relatedInformation;
    assert.deepEqual([String(location.uri), constants.getText(location.range)], [String(constants.uri), '"region"']);

    const [hover] = await execute('vscode.executeHoverProvider', constants.uri, location.range.start.translate(0, 2));
    assert.match(hover.contents[0].value.replaceAll('\\', ''), /Worst: \*\*73%\*\* where region = south \(600 rows\)/);

    const [lens] = await lensesOn(writer.uri);
    assert.match(lens.title, /Blindspot: 1 finding · Error rate 21% on 3,000 rows/);
    assert.deepEqual(tabLabels(), ['model.ipynb']);
    await execute(lens.command, ...lens.arguments);
    await until(() => vscode.window.tabGroups.all[1]?.tabs[0]?.label === 'Blindspot: p.csv');
  });

  it('follows the file as it is rewritten, deleted and written again', async () => {
    const { file, writer } = await openProject('rewritten');
    write('rewritten/out/p.csv', predictionsCsv(weakInEast));
    await markLike(writer.uri, /region = east/);
    assert.equal(marksOn(writer.uri).length, 1);
    rmSync(file.fsPath);
    await until(async () => marksOn(writer.uri).length === 0 && (await lensesOn(writer.uri)).length === 0);
    write('rewritten/out/p.csv', predictionsCsv(weakInSouth));
    await markLike(writer.uri, /region = south/);
  });

  it('follows edits and moved cells, and goes with the line', async () => {
    const { notebook, constants, reader, writer } = await openProject('edits');
    await replaceText(writer, `\n\n${writer.getText()}`);
    await until(() => marksOn(writer.uri)[0]?.range.start.line === 2);
    vscode.window.activeNotebookEditor.selection = new vscode.NotebookRange(2, 3);
    await execute('notebook.cell.moveUp');
    await until(() => notebook.cellAt(1).document.getText().includes('to_csv'));
    await markLike(notebook.cellAt(1).document.uri, /south/);
    await replaceText(notebook.cellAt(1).document, '# scored.to_csv("out/p.csv")');
    await markLike(reader.uri, /south/);
    assert.deepEqual(marksOn(writer.uri), []);
    await replaceText(constants, 'OUT = "elsewhere"');
    await until(() => marksOn(reader.uri).length === 0);
  });

  it("inserts a cell that reads the file by the notebook's own path, and selects a finding's rows", async () => {
    const { notebook, writer, mark } = await openProject('select');
    await applyFix(writer.uri, mark.range, /^Finding 1: region = south$/, 'Insert a cell that selects its rows');
    const code = notebook.cellAt(3).document.getText();
    assert.match(code, /^# Error rate.*600 rows.*\npredictions = pd.read_csv\("out\/p.csv"\)\npredictions\[.*"south"/s);
  });

  it('gives each file of a loop its lens, its marks and its cell, as they come', async () => {
    write('loop/p_rf.csv', predictionsCsv(weakInSouth));
    const notebook = await openNotebook('loop/model.ipynb', ['for name in models:\n    df.to_csv(f"p_{name}.csv")']);
    const { uri } = notebook.cellAt(0).document;
    await markLike(uri, /south/);
    write('loop/p_lr.csv', predictionsCsv(weakInEast));
    const { range } = await markLike(uri, /^p_lr.csv: Error rate.*east/);
    await markLike(uri, /^p_rf.csv: Error rate.*south/);
    assert.deepEqual(
      (await lensesOn(uri)).map(({ title }) => title),
      ['p_lr.csv: 1 finding', 'p_rf.csv: 1 finding'],
    );
    await applyFix(uri, range, /^Finding 1 in p_lr.csv/, 'Insert a cell that selects its rows');
    assert.match(notebook.cellAt(1).document.getText(), /read_csv\("p_lr.csv"\).*"east"/s);
  });

  it('says what is new, changed and gone', async () => {
    const { writer } = await openProject('news');
    const rewrite = (isWeak) => write('news/out/p.csv', predictionsCsv(isWeak));
    rewrite(({ region, age }) => region === 'south' && age < 60);
    await markLike(writer.uri, /^Changed \(Error rate was 73% on 600 rows\): .*south/);
    rewrite(weakInEast);
    await markLike(writer.uri, /^New: Error rate.*east/);
    assert.match((await lensesOn(writer.uri))[0].title, /1 finding \(1 new, 1 gone\)/);
  });

  it('keeps a dismissal in blindspot.json, through a small shift of its bound', async () => {
    const { writer, mark } = await openProject('dismissed', ({ age }) => age < 35);
    await applyFix(writer.uri, mark.range, /^Finding 1: age/, 'Dismiss');
    await until(() => marksOn(writer.uri).length === 0);
    const { files } = JSON.parse(readFileSync(inWorkspace('blindspot.json').fsPath, 'utf8'));
    assert.equal(files['dismissed/out/p.csv'].dismissed[0].conditions[0].column, 'age');
    const [before] = await lensesOn(writer.uri);
    write(
      'dismissed/out/p.csv',
      predictionsCsv(({ age }) => age < 37),
    );
    const after = await until(async () => (await lensesOn(writer.uri)).find(({ title }) => title !== before.title));
    assert.match(after.title, /no findings \(1 dismissed\)/);
    assert.deepEqual(messagesOn(writer.uri), []);
  });

  it('offers to save predictions, with no warning, and not over an existing file', async () => {
    write('unsaved/predictions.csv', 'mine');
    const notebook = await openNotebook('unsaved/model.ipynb', [
      'X_train, X_test, y_train, y_test = train_test_split(X, y)',
      'predictions = forest.predict_proba(X_test)[:, 1]',
    ]);
    const { uri } = notebook.cellAt(1).document;
    const line = new vscode.Range(0, 0, 0, 0);
    await applyFix(uri, line, /saves these predictions.*with y_test as the truth/);
    const code = notebook.cellAt(2).document.getText();
    assert.match(code, /y_test.*forest.predict\(X_test\).*predict_proba.*predictions_2 = pd.DataFrame\(X_test\)/s);
    assert.match(code, /to_csv\("predictions_2.csv"/);
    assert.deepEqual(marksOn(uri), []);
    await until(async () => !(await fixesAt(uri, line)).some(({ title }) => /saves these/.test(title)));
  });

  it('marks Python and R scripts', async () => {
    for (const [name, code] of Object.entries({ py: 'df.write_csv("py.csv")', R: 'write.csv(df, file = "R.csv")' })) {
      write(`scripts/${name}.csv`, predictionsCsv(weakInSouth));
      const script = await openScript(`scripts/model.${name}`, `x = 1\n${code}\n`);
      const mark = await markLike(script.uri, /region = south/);
      assert.equal(script.getText(mark.range), `"${name}.csv"`);
    }
  });

  it('leaves names that look like markup as text', async () => {
    const group = '[a](command:x) $(bug) <b>';
    write('markup/p.csv', predictionsCsv(weakInSouth, { group }));
    const script = await openScript('markup/model.py', `df["${group}"]\ndf.to_csv("p.csv")`);
    const mark = await markLike(script.uri, /south/);
    const [hover] = await execute('vscode.executeHoverProvider', script.uri, new vscode.Position(0, 6));
    assert.match(hover.contents[0].value, /\\\[a\\\]\\\(command/);
    assert.doesNotMatch(hover.contents[0].value, /[^\\][[<]/);
    const titles = (await fixesAt(script.uri, mark.range))
      .map(({ title }) => title)
      .filter((title) => /south/.test(title));
    assert.equal(titles.length, 1);
    assert.doesNotMatch(titles.join(), /\$\(/);
  });
});
