import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { predictionsCsv, weakInEast, weakInSouth } from '../support/predictions';
import {
  closeEverything,
  execute,
  lensesOn,
  markLike,
  marksOn,
  openScript,
  tabLabels,
  until,
  write,
} from './workbench';

const setting = (name, value) => vscode.workspace.getConfiguration('blindspot.diagnostics').update(name, value);

describe('background audits', () => {
  afterEach(async () => {
    await closeEverything();
    await setting('enabled', undefined);
    await setting('maxFileSizeMB', undefined);
  });

  it('leave alone a file that is not predictions, and a broken one', async () => {
    write('plain/people.csv', predictionsCsv(weakInSouth, { header: 'owns_car,has_children' }));
    write('plain/broken.csv', 'y_true,y_pred\n"1');
    write('plain/p.csv', predictionsCsv(weakInSouth));
    // Files are taken in this order, one at a time, so the last one's mark shows that the others are done.
    const script = await openScript(
      'plain/model.py',
      ['people', 'broken', 'p'].map((name) => `pd.read_csv("${name}.csv")`).join('\n'),
    );
    await markLike(script.uri, /south/);
    assert.deepEqual(
      marksOn(script.uri).map(({ range }) => range.start.line),
      [2],
    );
    assert.equal((await lensesOn(script.uri)).length, 1);
    assert.deepEqual(tabLabels(), ['model.py']);
  });

  it('give a large file only a lens, and drop its marks once they are out of date', async () => {
    await setting('maxFileSizeMB', 0.01);
    write('large/p.csv', predictionsCsv(weakInSouth));
    const script = await openScript('large/model.py', 'df.to_csv("p.csv")');
    const lens = await until(async () => (await lensesOn(script.uri))[0]);
    assert.match(lens.title, /audit p\.csv \(0\.038 MB\)/);
    assert.deepEqual(marksOn(script.uri), []);
    await execute(lens.command, ...lens.arguments);
    await markLike(script.uri, /south/);
    const panel = await until(() => vscode.window.tabGroups.all[1]?.tabs[0]);
    await vscode.window.tabGroups.close(panel);
    write('large/p.csv', predictionsCsv(weakInEast));
    await until(
      async () => marksOn(script.uri).length === 0 && /audit p\.csv/.test((await lensesOn(script.uri))[0]?.title),
    );
  });

  it('can be turned off and on', async () => {
    write('off/p.csv', predictionsCsv(weakInSouth));
    const script = await openScript('off/model.py', 'df.to_csv("p.csv")');
    await markLike(script.uri, /south/);
    await setting('enabled', false);
    await until(async () => marksOn(script.uri).length === 0 && (await lensesOn(script.uri)).length === 0);
    await setting('enabled', true);
    await markLike(script.uri, /south/);
  });
});
