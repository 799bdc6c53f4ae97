import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { host, relayTo, sparkRefusal, startPostgres } from '../support/database-servers';
import { drivePanel, eventually } from './panel-driver';
import { openEditor } from './support/editor';

const command = 'Blindspot: Audit a Database Table';
const isWeak = "region = 'north' AND age <= 30";

describe('a database in the editor', () => {
  let postgres, relay, url, files, editor, panel;
  let connections = 0;

  before(async () => {
    postgres = await startPostgres();
    postgres.run(`SELECT setseed(0.5); CREATE TABLE scores AS
      SELECT region, age, 0.7 * u AS y_prob, (v < 0.7 * u + 0.3 * (${isWeak})::int)::int AS y_true
      FROM (SELECT (ARRAY['north', 'south', 'east', 'west'])[1 + i % 4] AS region, (18 + FLOOR(RANDOM() * 50))::int AS age,
        RANDOM() AS u, RANDOM() AS v FROM generate_series(1, 100000) AS i) AS t`);
    relay = createServer(relayTo(postgres.port)).on('connection', () => connections++);
    await once(relay.listen(0, host), 'listening');
    url = `postgresql://reader@${host}:${relay.address().port}/postgres?sslrootcert=server.crt`;
    files = {
      'blindspot.json': JSON.stringify({ version: 1, files: { [url]: { table: 'scores', sample: 10_000 } } }),
      'score.py': `import pandas as pd\ndf = pd.read_csv("${url}")\nloans = pd.read_csv("loans.csv")\n`,
    };
  });
  after(async () => {
    relay?.close();
    await postgres?.stop();
  });
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await editor.screenshot(`failed ${this.currentTest.title}`);
  });

  async function answer(prompt, text) {
    const widget = editor.page.locator('.quick-input-widget', { hasText: prompt });
    await widget.locator('.monaco-inputbox input').fill(text);
    await editor.page.keyboard.press('Enter');
  }

  async function choose(label) {
    await editor.palette(command);
    await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'Another table' }).waitFor();
    await editor.pick(label);
  }

  async function type(address, rows) {
    await choose('Another table');
    await answer('without a password', address);
    await answer('A table, or a query', rows);
  }

  const saved = () => readFileSync(join(editor.workspace, 'blindspot.json'), 'utf8');
  const entries = () => Object.values(JSON.parse(saved()).files);

  describe('in Restricted Mode', () => {
    before(async () => {
      const settings = {
        'security.workspace.trust.startupPrompt': 'never',
        'security.workspace.trust.banner': 'never',
      };
      editor = await openEditor({ files, settings, restricted: true });
    });
    after(() => editor?.close());

    it('does not connect', async () => {
      await editor.page.getByText('Restricted Mode').first().waitFor();
      await editor.palette(command);
      await editor.page.locator('.notification-toast', { hasText: 'Trust this workspace first' }).waitFor();
      assert.equal(connections, 0);
    });
  });

  describe('in a trusted workspace', () => {
    before(async () => {
      editor = await openEditor({ files });
      panel = drivePanel(editor);
      copyFileSync(postgres.cert, join(editor.workspace, 'server.crt'));
    });
    after(() => editor?.close());

    async function pickListed(button) {
      await choose('scores');
      const dialog = editor.page.locator('.monaco-dialog-box', { hasText: `Connect to ${host}` });
      await dialog.getByRole('button', { name: button }).click();
    }

    it('connects neither for a background audit nor without agreement', async () => {
      await editor.openFile('score.py');
      await editor.page.locator('.codelens-decoration a', { hasText: /Blindspot.*fault/ }).waitFor();
      await pickListed('Cancel');
      await editor.palette('View: Close All Editors');
      assert.equal(connections, 0);
    });

    it('asks for the password, and shows a fault as all rows have it', async () => {
      await pickListed('Connect');
      await answer('The login was refused', postgres.password);
      await panel.shows('.findings', /under-predicts[^]*(region = north[^]*age ≤ 30|age ≤ 30[^]*region = north)/);
      const count = Number(postgres.run(`SELECT COUNT(*) FROM scores WHERE ${isWeak}`));
      assert.ok((await panel.text('.findings')).includes(count.toLocaleString('en')));
      await panel.shows('header', /100,000 rows[^]*A sample of [\d,]+ rows was searched/);
      await panel.find('.sentence button').first().click();
      await panel.shows('.detail', /charts and rows below are from the sample/);
      await editor.screenshot('a table in a database');
      assert.deepEqual(await panel.violations(), []);

      await panel.press('SQL');
      const copied = await eventually(async () => {
        const text = await editor.page.evaluate(() => navigator.clipboard.readText());
        assert.match(text, /^SELECT/);
        return text;
      });
      assert.equal(Number(postgres.run(`SELECT COUNT(*) FROM (${copied}) AS chosen`)), count);
    });

    it('saves a pin and a dismissal in its entry, and no password', async () => {
      await panel.press('Pin');
      await eventually(() => assert.equal(entries()[0].pins.length, 1));
      await panel.press('Dismiss');
      await panel.shows('.detail', /Restore/);
      assert.deepEqual([entries().length, entries()[0].dismissed.length, saved().includes('s3cret')], [1, 1, false]);
      await panel.role('button', 'Columns and settings').click();
      await panel.type('Sample rows', '20000');
      await panel.shows('header', /A sample of (19|20),\d+ rows/);
      await editor.screenshot('the settings of a table');
      await panel.press('Back to the results');
      await panel.settled();
    });

    it('restores the panel without connecting, and keeps the agreement and the password', async () => {
      const before = connections;
      await editor.reload();
      await panel.shows('main', /Nothing connects to/);
      assert.equal(connections, before);
      await panel.press('Run again');
      await panel.shows('header', /100,000 rows/);
    });

    it('stops the query on the server when it is cancelled', async () => {
      const sleeping = () => postgres.run("SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
      await type(url, 'SELECT * FROM scores WHERE pg_sleep(600) IS NOT NULL');
      await eventually(() => assert.equal(sleeping(), '1'));
      await panel.shows('.progress', /Counting the rows/);
      await panel.find('.progress .link').click();
      await panel.shows('main', /was cancelled/);
      await eventually(() => assert.equal(sleeping(), '0'));
    });

    it('makes an entry of a typed query once it has given a result', async () => {
      await type(url, 'scroes');
      await panel.shows('main', /has no such table/);
      assert.equal(entries().length, 1);
      const sql = 'SELECT * FROM scores WHERE age = 40';
      await type(url, sql);
      await eventually(() => assert.deepEqual(entries().slice(1), [{ sql }]));
    });

    it("loads Spark's driver from the package", async () => {
      const spark = createServer(sparkRefusal);
      await once(spark.listen(0, host), 'listening');
      try {
        await type(`hive2://tester@${host}:${spark.address().port}/default`, 'scores');
        await panel.shows('main', /refused the login: Error validating/);
      } finally {
        spark.close();
      }
    });
  });
});
