// Helpers for the built page that work with any browser driver. The benchmark uses them too.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The page is opened from disk, where browsers are most restrictive. */
export const PAGE_URL = new URL("../../../../target/dist/web/index.html", import.meta.url);

/** Long enough for a heavily loaded machine. No test asserts on speed. */
export const TIMEOUT_MS = 180_000;

export const IDLE_BOARD_SELECTOR = '#game[aria-busy="false"]';

export function getGzippedSize() {
  return gzipSync(readFileSync(PAGE_URL)).length;
}

/** Waits until the solver has answered, failed or been stopped. */
export function waitForBoard(page) {
  return page.waitForSelector(IDLE_BOARD_SELECTOR);
}

export function waitForSheet(page) {
  return page.waitForSelector('#sheet[aria-busy="false"]');
}

export async function getUrlFields(page) {
  const fragment = await page.evaluate(() => location.hash.slice(1));
  return Object.fromEntries(new URLSearchParams(fragment));
}
