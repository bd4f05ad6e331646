import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { startCodeServer } from '../../scripts/editors/code-server';
import { findCodeServer } from '../../scripts/editors/find';
import { openPage } from '../../scripts/editors/page';
import { createProfile } from '../../scripts/editors/profile';
import { runScript, vsix } from '../../scripts/project';
import { eventually } from './eventually';

const THEMES = {
  dark: { name: 'Dark Modern', className: 'vs-dark' },
  light: { name: 'Light Modern', className: 'vs' },
  'high-contrast': { name: 'Dark High Contrast', className: 'hc-black' },
  'high-contrast-light': { name: 'Light High Contrast', className: 'hc-light' },
};

export type Theme = keyof typeof THEMES;

export interface LaunchOptions {
  /** Files to copy into the workspace. */
  copy?: string[];
  /** Files to write into the workspace, by name. */
  write?: Record<string, string>;
  settings?: Record<string, unknown>;
  keybindings?: object[];
  viewport?: { width: number; height: number };
}

let isPackaged = false;

/** A real editor with the packaged extension, driven as a user would. Starting one is slow, so share it in a file. */
export class Workbench {
  private constructor(
    readonly page: Page,
    /** The folder that is open. */
    readonly workspace: string,
    readonly close: () => Promise<void>,
  ) {}

  static async launch({
    copy = [],
    write = {},
    settings,
    keybindings,
    viewport,
  }: LaunchOptions = {}): Promise<Workbench> {
    const program = findCodeServer();
    if (!program) throw new Error('code-server is not on PATH. Set CODE_SERVER.');
    if (!isPackaged) runScript('package', { quiet: true });
    isPackaged = true;

    const profile = createProfile({ 'workbench.colorTheme': THEMES.dark.name, ...settings }, keybindings);
    for (const file of copy) cpSync(file, join(profile.workspace, basename(file)), { recursive: true });
    for (const [name, text] of Object.entries(write)) writeFileSync(join(profile.workspace, name), text);
    const server = await startCodeServer(program, profile, vsix);
    const { page, close } = await openPage(server, viewport);
    const workbench = new Workbench(page, profile.workspace, () => close().finally(() => server.stop()));
    try {
      await page.goto(server.origin);
      await workbench.whenLoaded();
    } catch (error) {
      await workbench.close();
      throw error;
    }
    return workbench;
  }

  /** Runs a command by its whole title in the palette. It does not wait for the effect. */
  async runCommand(title: string): Promise<void> {
    await this.quickOpen(`>${title}`, title);
  }

  /**
   * A tab comes at once, and its editor only when the file has loaded. That then takes the focus, which would close
   * whatever menu or list a test had opened meanwhile. A file that is not text gets a placeholder.
   * Not for a file that was last opened in the results browser, which is what would come back.
   */
  async openFile(name: string): Promise<void> {
    await this.quickOpen(join(this.workspace, name), name);
    await this.activeTab(name).waitFor();
    const editor = `.monaco-editor[data-uri$="/${encodeURIComponent(name)}"], .monaco-editor-pane-placeholder`;
    await this.page.locator(editor).filter({ visible: true }).first().waitFor();
  }

  /** Waits for a trace's text as well as its tab, after which it takes keys and commands. */
  async showsTrace(title: string): Promise<void> {
    await this.page.locator(`.monaco-editor[data-uri^="cotlens:/${encodeURIComponent(title)}.cot"]`).waitFor();
  }

  /** Chooses from the explorer's menu for a file or a folder. It goes by key, since a new menu ignores a click. */
  async chooseInExplorer(name: string, command: string): Promise<void> {
    await this.page.getByRole('treeitem', { name }).click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: command }).hover();
    await this.page.keyboard.press('Enter');
  }

  /** A trace that a browser asked for just before may open afterwards, and is closed too. */
  closeAllEditors(): Promise<void> {
    return eventually(async () => {
      await this.runCommand('View: Close All Editors');
      await this.page.locator('.tab').first().waitFor({ state: 'detached', timeout: 10_000 });
    }, 60_000);
  }

  /** Chooses a row of the quick pick that is showing. */
  async pick(label: string | RegExp): Promise<void> {
    await this.row(label).click();
  }

  /** Fills in the input box whose title, prompt or placeholder matches, and waits until the box has taken the text. */
  async answer(prompt: string | RegExp, text: string): Promise<void> {
    const box = this.page.locator('.quick-input-widget');
    const question = box.getByText(prompt).or(box.getByPlaceholder(prompt)).filter({ visible: true }).first();
    await question.waitFor();
    await this.input.fill(text);
    await this.input.press('Enter');
    // The extension checks the text first, and an Escape in that time would cancel the box.
    await question.waitFor({ state: 'hidden' });
  }

  /** Accepts the name that the save dialog proposes, and gives what was saved. */
  async saveAs(name: string, meanwhile?: () => void): Promise<Buffer> {
    await this.acceptName(name, meanwhile);
    await this.notification(`Saved ${name}`).waitFor();
    await this.runCommand('Notifications: Clear All Notifications');
    return readFileSync(join(this.workspace, name));
  }

  /** `meanwhile` runs while the save dialog is open. */
  async acceptName(name: string, meanwhile?: () => void): Promise<void> {
    await eventually(async () => assert.equal(await this.input.inputValue(), join(this.workspace, name)));
    meanwhile?.();
    await this.input.press('Enter');
  }

  /** Saves in another folder than the dialog proposes. It takes no Enter until it lists `neighbour`, a file there. */
  async changeName(proposed: string, name: string, neighbour: string): Promise<void> {
    await eventually(async () => assert.equal(await this.input.inputValue(), join(this.workspace, proposed)));
    await this.input.fill(join(this.workspace, name));
    await this.row(neighbour).waitFor();
    await this.input.press('Enter');
  }

  /** Presses a button of the dialog that holds this text, and waits for the dialog to go. */
  async decide(text: string | RegExp, button: string): Promise<void> {
    const dialog = this.page.locator('.monaco-dialog-box').filter({ hasText: text });
    await dialog.getByRole('button', { name: button, exact: true }).click();
    await dialog.waitFor({ state: 'detached' });
  }

  activeTab(title: string | RegExp): Locator {
    return this.page.locator('.tab.active').filter({ hasText: title }).first();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-list-item').filter({ hasText: text }).first();
  }

  /**
   * Looks in the notification centre, since a toast goes after a time and the last of a quick burst gets none. It then
   * presses the notification's button, or else clears them all.
   */
  async wasNotified(text: string | RegExp, button?: string): Promise<void> {
    await this.runCommand('Notifications: Show Notifications');
    const item = this.page.locator('.notifications-center .notification-list-item').filter({ hasText: text }).first();
    await item.waitFor();
    if (button) await item.getByRole('button', { name: button, exact: true }).click();
    else await this.runCommand('Notifications: Clear All Notifications');
  }

  /** Resolves once the workbench is back. */
  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    await this.whenLoaded();
  }

  /** The content of the webview that is showing. */
  get webview(): FrameLocator {
    return this.page.locator('iframe.webview:visible').last().contentFrame().frameLocator('#active-frame');
  }

  /** Replaces the workspace's settings. A new window title comes with them, to show when they have been read. */
  async configure(settings: Record<string, unknown>): Promise<void> {
    const title = randomUUID();
    mkdirSync(join(this.workspace, '.vscode'), { recursive: true });
    writeFileSync(
      join(this.workspace, '.vscode', 'settings.json'),
      JSON.stringify({ ...settings, 'window.title': title }),
    );
    await eventually(async () => assert.equal(await this.page.title(), title));
  }

  async setTheme(theme: Theme): Promise<void> {
    const { name, className } = THEMES[theme];
    await this.runCommand('Preferences: Color Theme');
    await this.page.getByPlaceholder(/Color Theme/).fill(name);
    await this.pick(name);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  async screenshot(path: string): Promise<void> {
    mkdirSync(dirname(path), { recursive: true });
    await this.page.screenshot({ path });
  }

  private get input(): Locator {
    return this.page.locator('.quick-input-box input');
  }

  private row(label: string | RegExp): Locator {
    return this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first();
  }

  /** A menu that opens before the extension is known lacks its entries, and does not gain them. */
  private async whenLoaded(): Promise<void> {
    const title = 'CoT Lens: Open Sample';
    await this.page.locator('.command-center-center').waitFor();
    await this.quickOpen(`>${title}`, title, () => this.input.press('Escape'));
  }

  /** Extensions load some seconds after the window does, and the list does not refresh itself, so ask again. */
  private async quickOpen(query: string, label: string, finish?: () => Promise<void>): Promise<void> {
    const timeout = 4000;
    await eventually(async () => {
      if (await this.input.isVisible()) await this.input.press('Escape', { timeout });
      // A key would be lost while a webview has the focus.
      await this.page.locator('.command-center-center').click({ timeout });
      await this.input.fill(query, { timeout });
      await this.row(label).waitFor({ timeout });
      // The list closes if anything takes the focus. The longer wait keeps a slow click from being made twice.
      await (finish?.() ?? this.row(label).click({ timeout: 15_000 }));
    }, 90_000);
    await this.page.mouse.move(0, 0);
  }
}
