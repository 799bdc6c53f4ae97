// Photographs every view in the real editor, into build/screenshots, for a person to look at. It also retakes the
// README's picture. Run `npm run package`, then `npx tsx test/editor/panel-gallery.ts`; `--readme` or `--scenes` takes fewer.
import { join } from 'node:path';
import { hasReferenceData, referencePath } from '../support/reference-data';
import { drivePanel } from './panel-driver';
import { gapsTable, monthsTable, reviewsTable, visitsTable } from './panel-tables';
import { openEditor } from './support/editor';
import { projectRoot } from './support/workspace';

const published = hasReferenceData ? { compas: 'race', adult: 'sex', 'housing-underfit': 'housing_median_age' } : {};
const protectedColumns = { loans: 'sex', ...published };
const files = Object.keys(published).map((name) => [`${name}.csv`, { copy: referencePath(`predictions/${name}.csv`) }]);
const editor = await openEditor({
  files: {
    ...Object.fromEntries(files),
    ...{ 'gaps.csv': gapsTable, 'months.csv': monthsTable, 'reviews.csv': reviewsTable, 'visits.csv': visitsTable },
  },
  settings: { 'workbench.reduceMotion': 'on', 'explorer.decorations.badges': false },
});
const { page } = editor;
const panel = drivePanel(editor);
const toggleSideBar = () => editor.palette('View: Toggle Primary Side Bar Visibility');

async function photograph(name) {
  await panel.settled();
  await page.mouse.move(0, 0);
  const clip = await page.locator('iframe.webview.ready[src*="extensionId=blindspot"]:visible').boundingBox();
  await page.screenshot({ clip, path: join(projectRoot, 'build/screenshots', `${name}.png`) });
}

async function tour(prefix) {
  for (const view of ['Subgroups', 'Hierarchies', 'Rules', 'Compare', 'Named groups', 'Findings']) {
    await panel.open(view);
    await photograph(`${prefix}-${view.toLowerCase().split(' ').at(-1)}`);
  }
  await panel.find('.sentence button').first().click();
  await photograph(`${prefix}-detail`);
  await panel.find('.rows').scrollIntoViewIfNeeded();
  await photograph(`${prefix}-rows`);
  await panel.find('.detail').press('Escape');
}

const openFirst = () => panel.find('.sentence button').first().click();

/** Each leads on from the one before it. */
const scenes = {
  fault: openFirst,
  units: () => panel.audit('visits.csv'),
  async groups() {
    await panel.open('Named groups');
    await panel.choose('Add a protected column', 'sex');
    await panel.shows('.groups', /reference/);
  },
  async pins() {
    await panel.audit('gaps.csv');
    await panel.find('.sentence button', { hasText: 'site = A' }).click();
    await panel.press('Pin');
    await panel.press('Back');
    await panel.type('Limit of site = A', '10');
    await panel.shows('.banner.gate', /past its limit/);
  },
  async change() {
    await panel.audit('months.csv');
    await panel.open('Compare');
    await panel.press('date ≤ 2024-11-30');
    await panel.shows('.steps', /Mix/);
  },
  async timeline() {
    await openFirst();
    await panel.find('[data-section=timeline]').scrollIntoViewIfNeeded();
  },
  async texts() {
    await panel.audit('reviews.csv');
    await openFirst();
    await panel.find('.row-texts').scrollIntoViewIfNeeded();
  },
};

try {
  await panel.openNotebook();
  await panel.audit('loans.csv');
  await toggleSideBar();
  await page.setViewportSize({ width: 1360, height: 1120 });
  await panel.find('[data-section=hard] h2 button').click();
  await panel.press('Show in code');
  await page.locator('.notebook-editor .codelens-decoration a').first().waitFor();
  await page.mouse.move(0, 0);
  await panel.settled();
  await page.screenshot({ path: join(projectRoot, 'media/screenshots/panel.png') });
  await toggleSideBar();
  await page.setViewportSize({ width: 1700, height: 1000 });

  for (const [name, reach] of process.argv.includes('--readme') ? [] : Object.entries(scenes)) {
    await reach();
    for (const theme of ['light', 'dark']) {
      await editor.setTheme(theme);
      await photograph(`${name}-${theme}`);
    }
  }

  for (const [name, column] of process.argv.length > 2 ? [] : Object.entries(protectedColumns)) {
    await panel.audit(`${name}.csv`);
    await panel.open('Named groups');
    await panel.choose('Add a protected column', column);
    await toggleSideBar();
    for (const theme of ['light', 'dark']) {
      await editor.setTheme(theme);
      for (const [size, width] of Object.entries({ narrow: 1200, wide: 2500 })) {
        await page.setViewportSize({ width, height: 1000 });
        await tour(`${name}-${theme}-${size}`);
      }
    }
    await toggleSideBar();
  }
} finally {
  await editor.close();
}
