import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launchChromium } from './chromium';
import { startCodeServer } from './code-server';
import { createWorkspace, projectRoot } from './workspace';

const themes = {
  dark: ['Dark Modern', 'vscode-dark'],
  light: ['Light Modern', 'vscode-light'],
  'high-contrast': ['Dark High Contrast', 'vscode-high-contrast'],
  'high-contrast-light': ['Light High Contrast', 'vscode-high-contrast-light'],
};

/**
 * The real workbench with the packaged extension, on a fresh workspace that holds the sample and `files`
 * (see `createWorkspace`). Call `close` when done.
 */
export async function openEditor({
  files = {},
  settings = {},
  viewport = { width: 1440, height: 900 },
  restricted = false,
} = {}) {
  const vsix = join(projectRoot, 'blindspot.vsix');
  if (!existsSync(vsix)) throw new Error('blindspot.vsix is missing. Run `npm run package` first.');
  const workspace = createWorkspace(files);
  const server = await startCodeServer({ vsix, settings, restricted });
  const editor = new Editor(workspace, server);
  try {
    editor.browser = await launchChromium();
    editor.page = await editor.browser.newPage({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
    editor.page.setDefaultTimeout(60_000);
    await editor.page.goto(`${server.url}/?folder=${encodeURIComponent(workspace)}`);
    await editor.ready();
    return editor;
  } catch (error) {
    await editor.close();
    throw error;
  }
}

class Editor {
  browser;
  page;

  constructor(workspace, server) {
    this.workspace = workspace;
    this.server = server;
  }

  /** Any earlier, menu items are missing and a notebook opens as JSON. */
  async ready() {
    await this.page.waitForFunction(() => performance.getEntriesByName('code/didLoadExtensions').length > 0);
  }

  /** By the editor's own command, which saves the window's state first. */
  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.palette('Developer: Reload Window')]);
    await this.ready();
  }

  /** The web workbench can miss the folders of a workspace file that it has not cached yet, and then shows none until it loads again. */
  async openWorkspace(name, attempts = 5) {
    await this.page.goto(`${this.server.url}/?workspace=${join(this.workspace, name)}`);
    await this.ready();
    try {
      await this.page.locator('.explorer-folders-view').getByRole('treeitem').first().waitFor({ timeout: 10_000 });
    } catch (error) {
      if (attempts === 1) throw error;
      await this.openWorkspace(name, attempts - 1);
    }
  }

  explorerItem(name) {
    return this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  }

  async openFile(name) {
    await this.explorerItem(name).dblclick();
  }

  /** Chooses from the Explorer's menu for a file. */
  async rightClick(name, item = 'Audit Predictions') {
    await this.chooseFromMenu(this.explorerItem(name), item);
  }

  /** A menu closes when an editor that is still opening takes the focus, so it is opened again then. */
  async chooseFromMenu(target, name, attempts = 5) {
    await target.click({ button: 'right' });
    const entry = this.page.getByRole('menuitem', { name });
    try {
      await entry.hover({ timeout: 10_000 });
      await entry.click({ delay: 150, timeout: 10_000 });
    } catch (error) {
      if (attempts === 1) throw error;
      await this.page.keyboard.press('Escape');
      await this.chooseFromMenu(target, name, attempts - 1);
    }
  }

  /** Runs a command by its title, such as "Blindspot: Audit Sample". */
  async palette(title) {
    await this.page.locator('.command-center-center').click();
    await this.pick(title, `>${title}`);
  }

  /** Answers the open quick pick. */
  async pick(label, typed = label) {
    await this.page.locator('.quick-input-widget input[type=text]').fill(typed);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  /** `kind` is dark, light, high-contrast or high-contrast-light. Waits for a visible panel to follow. */
  async setTheme(kind) {
    const [label, bodyKind] = themes[kind];
    await this.palette('Preferences: Color Theme');
    await this.page.locator('.quick-input-widget input[placeholder*="Color Theme"]').waitFor();
    await this.pick(label);
    if ((await this.page.locator('iframe.webview.ready[src*="extensionId=blindspot.blindspot"]:visible').count()) > 0) {
      await this.panel.locator(`body[data-vscode-theme-kind=${bodyKind}]`).waitFor();
    }
  }

  /** The frame of the visible panel. A notebook's outputs are a webview too, and are left out. */
  get panel() {
    return this.page
      .frameLocator('iframe.webview.ready[src*="extensionId=blindspot.blindspot"]:visible')
      .frameLocator('iframe#active-frame');
  }

  /** Into build/screenshots, for a person to look at. */
  async screenshot(name) {
    const path = join(projectRoot, 'build/screenshots', `${name}.png`);
    mkdirSync(dirname(path), { recursive: true });
    await this.page.screenshot({ path });
    return path;
  }

  async close() {
    await this.browser?.close();
    await this.server.stop();
    rmSync(dirname(this.workspace), { recursive: true, force: true });
  }
}
