// Photographs every view in the real editor, into build/screenshots, for a person to look at. It also retakes the
// README's picture. Run `npm run package`, then `npx tsx test/editor/panel-gallery.ts`; `--readme` takes only that.
import { join } from 'node:path';
import { hasReferenceData, referencePath } from '../support/reference-data';
import { drivePanel } from './panel-driver';
import { fiveConditions, gapsTable, monthsTable, reviewsTable, visitsTable, wildTable } from './panel-tables';
import { openEditor } from './support/editor';
import { projectRoot } from './support/workspace';

const editor = await openEditor({
  files: {
    ...{ 'gaps.csv': gapsTable, 'months.csv': monthsTable, 'reviews.csv': reviewsTable },
    ...{ 'visits.csv': visitsTable, 'wild.csv': wildTable },
    ...(hasReferenceData && { 'housing.csv': { copy: referencePath('predictions/housing-underfit.csv') } }),
  },
  settings: { 'workbench.reduceMotion': 'on', 'explorer.decorations.badges': false },
});
const { page } = editor;
const panel = drivePanel(editor);
const toggleSideBar = () => editor.palette('View: Toggle Primary Side Bar Visibility');

async function photograph(name) {
  await page.mouse.move(0, 0);
  await panel.settled();
  const clip = await page.locator('iframe.webview.ready[src*="extensionId=blindspot"]:visible').boundingBox();
  await page.screenshot({ clip, path: join(projectRoot, 'build/screenshots', `${name}.png`) });
}

const openFirst = () => panel.find('.sentence button').first().click();

async function protect(...columns) {
  await panel.open('Named groups');
  for (const column of columns) {
    await panel.choose('Add a protected column', column);
    await panel.find(`[data-section="groups ${column}"]`).waitFor();
  }
}

/** Each leads on from the one before it. */
const scenes = {
  findings: () => panel.open('Findings'),
  fault: openFirst,
  subgroups: () => panel.open('Subgroups'),
  async lattice() {
    await panel.role('table', 'Ranked subgroups').locator('.opener').nth(5).click();
  },
  async node() {
    await panel.open('Hierarchies');
    await panel.role('tree', 'employment').getByText('freelance').click();
  },
  async rules() {
    await panel.open('Rules');
    await panel.find('.rules-list .opener').first().click();
  },
  intersections: () => protect('sex', 'employment'),
  async longer() {
    await panel.open('Findings');
    await panel.openPinned('loans.csv', fiveConditions);
  },
  choice: () => panel.open('Compare'),
  async baseline() {
    await panel.press('predicted_v1');
    await panel.shows('[data-section=worse]', /freelance/);
  },
  settings: () => panel.press('Columns and settings'),
  units: () => panel.audit('visits.csv'),
  groups: () => protect('sex'),
  wild: () => panel.audit('wild.csv'),
  outliers: openFirst,
  async missing() {
    await panel.audit('gaps.csv');
    await openFirst();
  },
  async pins() {
    await panel.press('Back');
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
  timeline: openFirst,
  async texts() {
    await panel.audit('reviews.csv');
    await openFirst();
  },
  ...(hasReferenceData && {
    prices: () => panel.audit('housing.csv'),
    price: openFirst,
  }),
};

const looks = [
  ['light', 400],
  ['light', 680],
  ['dark', 1100],
  ['high-contrast', 400],
  ['high-contrast-light', 400],
];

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

  for (const [name, reach] of process.argv.includes('--readme') ? [] : Object.entries(scenes)) {
    await panel.resize(680, 1200);
    await reach();
    for (const [theme, width] of looks) {
      await editor.setTheme(theme);
      await panel.resize(width);
      for (const [end, top] of Object.entries({ '': 0, '-end': 1e6 })) {
        await panel
          .find('.pane')
          .last()
          .evaluate((pane, to) => pane.scrollTo(0, to), top);
        await photograph(`${name}${end}-${theme}-${width}`);
      }
    }
  }
} finally {
  await editor.close();
}
