// Photographs every view in the real editor, into build/screenshots, for a person to look at. It also retakes the
// README's picture. Run `npm run package`, then `npx tsx test/editor/panel-gallery.ts`.
import { join } from 'node:path';
import { hasReferenceData, referencePath } from '../support/reference-data';
import { drivePanel } from './panel-driver';
import { openEditor } from './support/editor';
import { projectRoot } from './support/workspace';

const published = hasReferenceData ? { compas: 'race', adult: 'sex', 'housing-underfit': 'housing_median_age' } : {};
const protectedColumns = { loans: 'sex', ...published };
const files = Object.keys(published).map((name) => [`${name}.csv`, { copy: referencePath(`predictions/${name}.csv`) }]);
const editor = await openEditor({
  files: Object.fromEntries(files),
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

  for (const [name, column] of process.argv.includes('--readme') ? [] : Object.entries(protectedColumns)) {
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
