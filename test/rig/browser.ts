import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import {
  chromium,
  type Browser as Chromium,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from 'playwright-core';
import type { RawClient } from './raw-client.js';
import type { Account } from './account.js';

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
} satisfies Record<string, BrowserContextOptions>;

type Role = Parameters<Page['getByRole']>[0];

/** The system's Chromium, with the home and environment of a rig account. */
export class Browser {
  private constructor(private readonly browser: Chromium) {}

  static async start({ env }: Account): Promise<Browser> {
    const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
    const args = ['--disable-gpu', '--disable-quic'];
    return new Browser(await chromium.launch({ executablePath, env, args }));
  }

  /** A profile of its own, signed in to nothing. */
  async tab(baseURL: string, options: BrowserContextOptions = {}): Promise<Tab> {
    const context = await this.browser.newContext({ ...SCREENS.desktop, baseURL, ...options });
    context.setDefaultTimeout(45_000);
    return new Tab(await context.newPage());
  }

  /** Signed in by a one-use link, as the person whose client this is. */
  async signedIn(api: RawClient, options: BrowserContextOptions = {}): Promise<Tab> {
    const tab = await this.tab(api.credentials.url, options);
    await tab.page.goto((await api.call<{ path: string }>('POST', 'sign-in-links')).path);
    await tab.page.waitForURL('/');
    return tab;
  }

  async closeTabs(): Promise<void> {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}

/** A page, found its way about as a person would: by roles, labels and text. */
export class Tab {
  private readonly errors: string[] = [];

  constructor(readonly page: Page) {
    page.on('pageerror', ({ message }) => this.errors.push(message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  get dialog(): Locator {
    return this.page.getByRole('dialog');
  }

  /** Within the dialog, if one is open, since the rest is then hidden from assistive technology. */
  find(role: Role, name: string | RegExp): Locator {
    return this.page.getByRole(role, { name, exact: true });
  }

  press(name: string | RegExp): Promise<void> {
    return this.find('button', name).click();
  }

  fill(label: string | RegExp, text: string): Promise<void> {
    return this.page.getByLabel(label, { exact: true }).fill(text);
  }

  async shows(text: string | RegExp): Promise<void> {
    try {
      await this.page.getByText(text).filter({ visible: true }).first().waitFor();
    } catch (cause) {
      throw new Error(`Never shown: ${text}\n${await this.page.innerText('body')}`, { cause });
    }
  }

  /** The hub hears these calls at once, but the page gets their answers only once released. */
  async holdAnswers(url: RegExp): Promise<() => void> {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.route(url, async (route) => {
      const response = await route.fetch();
      await released;
      await route.fulfill({ response });
    });
    return release;
  }

  /** Confirms what the dialog shows, waits for it to be done, and gives what it had shown. */
  async confirm(): Promise<string> {
    await this.find('dialog', 'Confirm this?').waitFor();
    const shown = await this.dialog.innerText();
    await this.press('Confirm');
    await this.find('dialog', 'Done').waitFor();
    await this.press('OK');
    return shown;
  }

  /** Console errors since it was last asked, sideways scrolling, and serious findings of axe. */
  async faults(): Promise<string[]> {
    const { violations } = await this.page.evaluate<axe.AxeResults>(`${axe.source}; axe.run()`);
    const tooWide = await this.page.evaluate<string[]>(
      `[...document.querySelectorAll('html, main, .scroller, [role=dialog]')]
        .filter((each) => each.scrollWidth > Math.min(each.clientWidth, screen.width))
        .map((each) => each.tagName + ' scrolls sideways')`,
    );
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return [...this.errors.splice(0), ...tooWide, ...findings];
  }
}
