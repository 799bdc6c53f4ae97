import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import MarkdownIt from 'markdown-it';
import Papa from 'papaparse';
import stringWidth from 'string-width';
import { generatedFiles } from '../../../docs/generate';
import { figures, paragraph, table, words } from '../../../src/present/blocks';
import { markdownOf } from '../../../src/report/markdown';
import { plainTextOf } from '../../../src/report/text';
import { launchChromium } from '../../editor/support/chromium';
import { predictions, repository, runCli, weakSpot } from '../cli/run-cli';
import { scratchFolder } from '../cli/scratch-folder';

const sarifSchema = fileURLToPath(
  new URL('../assets/sarif-2.1.0.schema.json', import.meta.resolve('@microsoft/sarif-multitool-ts')),
);

function assertValid(schemaPath, value) {
  const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, unicodeRegExp: false }));
  const { $schema, id, ...schema } = JSON.parse(readFileSync(schemaPath, 'utf8'));
  assert.ok($schema ?? id);
  assert.ok(ajv.validate(schema, value), JSON.stringify(ajv.errors));
  assert.ok(!ajv.validate(schema, { ...value, version: 'other' }));
}

describe('reports', () => {
  const folder = scratchFolder();
  const report = (format, ...args) => runCli(folder.path(), [...args, '--format', format]).stdout;
  const schema = (name) => join(repository, `media/schemas/${name}.schema.json`);
  const settings = {
    version: 1,
    files: { 'p.csv': { protected: ['team'], pins: [{ conditions: weakSpot, limit: 0.2, _why: 'x' }] } },
  };
  const saveSettings = () => writeFileSync(folder.path('blindspot.json'), JSON.stringify(settings));
  beforeEach(() => writeFileSync(folder.path('p.csv'), predictions()));

  it('have current schemas and a current options page (npm run generate renews them)', () => {
    for (const [path, content] of Object.entries(generatedFiles()))
      assert.ok(readFileSync(join(repository, path), 'utf8') === content, `${path} is out of date`);
  });

  it('are valid against their schemas', () => {
    saveSettings();
    assertValid(schema('blindspot'), settings);
    for (const args of [
      ['audit', 'p.csv', '--fail-on-findings'],
      ['audit', 'p.csv', '--baseline', 'old_pred'],
      ['rules', 'p.csv'],
      ['check'],
    ]) {
      assertValid(schema(args[0]), JSON.parse(report('json', ...args)));
      assertValid(sarifSchema, JSON.parse(report('sarif', ...args)));
    }
  });

  it("record the input's hash and the settings", () => {
    const hash = createHash('sha256').update(predictions()).digest('hex');
    for (const format of ['text', 'json', 'markdown', 'csv', 'sarif', 'html']) {
      const text = report(format, 'audit', 'p.csv', '--seed', '4242');
      assert.ok(text.includes(hash) && /seed"+: ?4242/.test(text), format);
    }
  });

  it('point SARIF at the line that writes the file, else one that reads it, else its header', () => {
    const place = () => {
      const { artifactLocation, region } = JSON.parse(report('sarif', 'audit', 'p.csv')).runs[0].results[0].locations[0]
        .physicalLocation;
      return `${artifactLocation.uri}:${region.startLine}`;
    };
    assert.equal(place(), 'p.csv:1');
    writeFileSync(folder.path('a.py'), '# df.to_csv("p.csv")\ndf = pd.read_csv("p.csv")\n');
    assert.equal(place(), 'a.py:2');
    mkdirSync(folder.path('my code'));
    const cells = [{ cell_type: 'code', source: ['OUT = ".."\n', 'df.to_csv(f"{OUT}/p.csv")'] }];
    writeFileSync(folder.path('my code/n.ipynb'), JSON.stringify({ cells }, null, 1));
    assert.equal(place(), 'my%20code/n.ipynb:7');
  });

  it('put raw rows into HTML only when asked', () => {
    const details = (...flags) =>
      JSON.parse(/id="report">(.*?)<\/script>/.exec(report('html', 'audit', 'p.csv', ...flags))[1]).details;
    assert.deepEqual(Object.keys(details()[0]), ['conditions', 'explanation', 'code']);
    assert.equal(details('--with-rows')[0].rows.rows.length, 100);
  });

  it("keep the user's text as text", () => {
    const team = '\x1b[2J\u202e\x9b</script><!--|;=2';
    writeFileSync(folder.path('p.csv'), `\uFEFF${predictions({ team, teamColumn: '=1+1', weakAge: 99 })}`);
    const texts = Object.fromEntries(
      ['text', 'json', 'markdown', 'csv', 'sarif', 'html'].map((format) => [format, report(format, 'audit', 'p.csv')]),
    );
    for (const [format, text] of Object.entries(texts)) {
      assert.ok(text.includes('u202e'), format);
      assert.ok(![...'\x1b\x9b\u202e'].some((control) => text.includes(control)), format);
    }
    assert.deepEqual(JSON.parse(texts.json).findings[0].conditions[0].in, [team]);
    assert.equal(texts.html.match(/<\/script/g).length, 2);
    for (const delimiter of ',;')
      assert.deepEqual(
        Papa.parse(texts.csv, { delimiter })
          .data.flat()
          .filter((cell) => cell.startsWith('=')),
        [],
      );
  });

  it('open offline as HTML, with markup in a value shown as it is', async function () {
    this.timeout(600_000);
    const team = '</script><b>north</b><!--';
    writeFileSync(folder.path('p.csv'), predictions({ team }));
    runCli(folder.path(), ['audit', 'p.csv', '--out', 'r.html']);
    const address = pathToFileURL(folder.path('r.html')).href;
    const browser = await launchChromium();
    try {
      const page = await (await browser.newContext({ offline: true })).newPage();
      const events = [];
      page.on('request', (request) => events.push(request.url()));
      page.on('console', (message) => events.push(message.text()));
      page.on('pageerror', (error) => events.push(error.message));
      await page.goto(address);
      await page.getByText(`team = ${team}`).first().waitFor();
      assert.deepEqual(events, [address]);
    } finally {
      await browser.close();
    }
  });

  it('show in Markdown exactly the text that they were given', () => {
    const markdown = new MarkdownIt({ html: true, linkify: true });
    const texts = [
      '# *a* _b_ `c` ~~d~~',
      '<img src=x> &amp; a|b \\',
      '![x](y) www.example.com @some|one a`@b',
      '1. snake_case',
      '> 1 < a',
    ];
    for (const text of texts) {
      const blocks = [paragraph(text), table([text], [words('name', String)])];
      const [line, , cell] = markdown
        .parse([...markdownOf(blocks)].join(''), {})
        .filter(({ type }) => type === 'inline');
      for (const { children } of [line, cell]) {
        assert.ok(
          children.every(({ type }) => type === 'text' || type === 'code_inline'),
          text,
        );
        assert.equal(children.map(({ content }) => content).join(''), text);
      }
    }
  });

  it('align wide characters and wrap to the terminal', () => {
    const names = ['東京', 'é', 'Zürich 🙂'];
    const long = 'age ≤ 25 and income > 41,000 and region = EU and term > 36';
    const blocks = [table(names, [words('City', String), figures('Rows', () => '7'), words('Subgroup', () => long)])];
    const lines = [...plainTextOf(blocks, { width: 50, hasColour: false })].join('').split('\n');
    assert.ok(lines.every((line) => stringWidth(line) <= 50));
    const offsets = lines.filter((line) => line.includes('age')).map((line) => stringWidth(line.split('age')[0]));
    assert.deepEqual(offsets, [17, 17, 17]);
  });
});
