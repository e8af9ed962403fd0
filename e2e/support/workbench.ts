import { expect, type Page } from '@playwright/test';

/** The parts of the page, found as assistive technology finds them. */
export class Workbench {
  constructor(readonly page: Page) {}

  pane(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  get chat() {
    return this.pane('Chat');
  }

  get inspector() {
    return this.pane('Inspector');
  }

  get message() {
    return this.page.getByRole('textbox', { name: 'Message' });
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  turn(number: number) {
    return this.page.getByRole('article', { name: `Turn ${number}`, exact: true });
  }

  rows(tree: 'Steps' | 'Skills' | 'Chats' | 'Tests', text: string | RegExp = '') {
    return this.page.getByRole('tree', { name: tree }).getByRole('treeitem').filter({ hasText: text });
  }

  async openTab(name: string) {
    await this.page.getByRole('tab', { name }).click();
  }

  async send(text: string) {
    await this.message.fill(text);
    await this.message.press('Enter');
  }

  /** Waits for a turn to end in an answer. */
  async answered(turn = 1) {
    await expect(this.turn(turn).getByRole('button', { name: 'Run again' })).toBeVisible();
  }

  async ask(text: string, turn = 1) {
    await this.send(text);
    await this.answered(turn);
  }
}
