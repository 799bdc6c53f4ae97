import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const axeSource = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Retries an assertion, since the panel answers some time after a click. */
export async function eventually(check) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

/** What a user does in the panel of an editor from `openEditor`. */
export function drivePanel(editor) {
  const find = (selector, options = undefined) => editor.panel.locator(selector, options);
  const role = (kind, name) => editor.panel.getByRole(kind, { name, exact: true });
  const driver = {
    find,
    role,
    text: (selector) => find(selector).first().innerText(),
    shows: (selector, pattern) => eventually(async () => assert.match(await driver.text(selector), pattern)),

    /** Waits for some frames without a run or a request, because one answer often leads to the next request. */
    async settled() {
      await find('main').evaluate(async () => {
        for (let calmFrames = 0; calmFrames < 6;) {
          await new Promise(requestAnimationFrame);
          calmFrames = document.querySelector('[aria-busy=true], .progress') ? 0 : calmFrames + 1;
        }
      });
    },

    /** With the notebook open, a panel gets half the width. */
    async openNotebook() {
      await editor.openFile('loans.ipynb');
      await editor.page.locator('.notebook-editor .view-line', { hasText: 'pandas' }).waitFor();
    },

    async audit(file) {
      // An editor that is still loading takes the focus, and so closes the menu.
      await eventually(async () => {
        await editor.rightClick(file);
        await find('h1', { hasText: file }).waitFor({ timeout: 15_000 });
      });
      await driver.settled();
    },

    async open(view) {
      await editor.panel.getByRole('tab', { name: view }).click();
      await editor.panel.getByRole('tabpanel', { name: view }).locator('.pane').first().waitFor({ state: 'attached' });
      await driver.settled();
    },

    async press(name) {
      // A toolkit button's own `<button>` is in its shadow tree, under the label that takes the click.
      const label = editor.panel.getByText(name, { exact: true });
      await find('vscode-button:visible, button.link:visible', { has: label })
        .or(find('button.link:visible').and(label))
        .first()
        .click();
    },

    async choose(label, option) {
      const dropdown = role('combobox', label);
      await dropdown.click();
      await dropdown.getByRole('option', { name: option, exact: true }).click();
    },

    chosen: (label) => role('combobox', label).evaluate((dropdown) => dropdown.selectedOptions[0].textContent),

    /** Clicks Cancel from inside the page as soon as it shows. A quick run may still end first. */
    cancelNextRun: () =>
      find('header').evaluate((header) => {
        const observer = new MutationObserver(() => {
          const cancel = header.querySelector('.progress .link');
          if (cancel) observer.disconnect();
          cancel?.click();
        });
        observer.observe(header, { childList: true });
      }),

    async type(label, text) {
      const field = role('textbox', label);
      await field.fill(text);
      await field.press('Enter');
    },

    /** Opens any subgroup of a file that has saved settings, by pinning it there. */
    async openPinned(file, conditions) {
      const path = join(editor.workspace, 'blindspot.json');
      const project = JSON.parse(readFileSync(path, 'utf8'));
      project.files[file].pins = [{ conditions, name: 'by hand' }];
      writeFileSync(path, JSON.stringify(project));
      await find('[data-section=pins] tr', { hasText: 'by hand' }).locator('.opener').click();
    },

    /** Resizes the window until the panel has this width. */
    async resize(width, height = editor.page.viewportSize().height) {
      await eventually(async () => {
        const lacking = width - (await find('body').evaluate(() => innerWidth));
        await editor.page.setViewportSize({ width: editor.page.viewportSize().width + 2 * lacking, height });
        await driver.settled();
        assert.equal(await find('body').evaluate(() => innerWidth), width);
      });
    },

    /** Removes every condition of the open subgroup. */
    async showAllRows() {
      while (!['all rows', 'the audited rows'].includes(await driver.text('.detail-title'))) {
        await find('.conditions vscode-button').first().click();
        await driver.settled();
      }
    },

    /** One line for each element with a serious or critical violation. */
    async violations() {
      await driver.settled();
      const frame = await (await find('body').elementHandle()).ownerFrame();
      if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(`${axeSource};0`);
      const { violations, passes } = await frame.evaluate('axe.run({ preload: false, iframes: false })');
      assert.ok(passes.length > 10, 'axe saw next to nothing');
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} ${target}: ${failureSummary}`));
    },

    /** Panes whose content is wider than they are. Wide charts and tables must scroll by themselves. */
    overflowing: () =>
      find('body, header, .pane').evaluateAll((elements) =>
        elements
          .filter((each) => each.scrollWidth > each.clientWidth + 1)
          .map((each) => `${each.tagName}.${each.className}`),
      ),
  };
  return driver;
}
