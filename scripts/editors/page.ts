import { chromium, type Page } from 'playwright-core';
import type { CodeServer } from './code-server';
import { findChromium } from './find';

/** A blank page of a headless browser that is signed in to the server and can reach nothing else. */
export async function openPage(
  { origin, password }: CodeServer,
  viewport = { width: 1440, height: 900 },
): Promise<{ page: Page; close: () => Promise<void> }> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const context = await browser.newContext({ viewport, locale: 'en-US' });
  context.setDefaultTimeout(60_000);
  await context.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });
  return { page: await context.newPage(), close: () => browser.close() };
}
