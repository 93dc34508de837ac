// Helpers that drive the page in Chromium.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "../../../caniwin-js/tests/browser.mjs";
import { getUrlFields, PAGE_URL, TIMEOUT_MS, waitForBoard } from "./built-page.mjs";

const browser = await launch();
after(() => browser.close());

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** A game whose first solve takes many seconds on any machine. */
export const SLOW_GAME = "#m=32&total=300";

/**
 * Opens the page without waiting for the solver. The test fails if the page logs an error, or
 * requests anything but itself.
 */
export async function startLoadingPage(t, fragment, options = {}) {
  const { initScript, url = PAGE_URL.href, waitUntil, ...contextOptions } = options;
  const context = await browser.newContext(contextOptions);
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  page.on("request", (request) => {
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) errors.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (initScript) await page.addInitScript(initScript);
  await page.goto(url + fragment, { waitUntil });
  return page;
}

/** Like `startLoadingPage`, but waits for the solver. */
export async function openPage(t, fragment, options) {
  const page = await startLoadingPage(t, fragment, options);
  await waitForBoard(page);
  return page;
}

/** Runs `navigation` in the page, and waits until the page has loaded the new URL's state. */
async function runNavigation(page, navigation, argument) {
  await page.evaluate(() => {
    window.navigated = new Promise((resolve) => addEventListener("popstate", () => resolve()));
  });
  await page.evaluate(navigation, argument);
  await page.evaluate(() => window.navigated);
  await waitForBoard(page);
}

export function followLink(page, fragment) {
  return runNavigation(page, (fragment) => location.assign(fragment), fragment);
}

export function goBack(page) {
  return runNavigation(page, () => history.back());
}

/** Waits for visible text. Announcements to screen readers do not count. */
export function waitForText(page, text) {
  const matches = page.locator("main > :not(#announcements)").getByText(text);
  return matches.filter({ visible: true }).first().waitFor();
}

export function getButton(page, name) {
  return page.getByRole("button", { name, exact: true });
}

// These two use the keyboard, because consecutive clicks from a test would count as a double click.
export async function pressButton(page, name) {
  await getButton(page, name).press("Enter");
  await waitForBoard(page);
}

export async function pickNumber(page, number) {
  await page.press(`#tiles [value="${number}"]`, "Enter");
  await waitForBoard(page);
}

/** Taps `points` with timestamps that are `intervalSeconds` apart, however slow the machine is. */
export async function tapPoints(page, points, intervalSeconds = 0.1) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  for (const [x, y] of points) {
    await page.evaluate(() => {
      window.clicked = new Promise((resolve) => addEventListener("click", () => resolve(), true));
    });
    const touchStart = { type: "touchStart", touchPoints: [{ x, y }], timestamp };
    await session.send("Input.dispatchTouchEvent", touchStart);
    const touchEnd = { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.05 };
    await session.send("Input.dispatchTouchEvent", touchEnd);
    await page.evaluate(() => window.clicked);
    timestamp += intervalSeconds;
  }
}

export async function doubleTap(page, selector) {
  const point = await scrollToPoint(page, selector);
  await tapPoints(page, [point, point]);
}

/** Returns the URL's `picks` field. */
export async function getPicks(page) {
  return (await getUrlFields(page)).picks;
}

export function getTexts(page, selector) {
  return page.locator(selector).allTextContents();
}

export function getValues(page, selector) {
  return page.locator(selector).evaluateAll((buttons) => buttons.map(({ value }) => Number(value)));
}

export function isInViewport(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1;
  });
}

/** Scrolls to an element, and returns the viewport coordinates of a point in it. */
export async function scrollToPoint(page, selector, xFraction = 0.5, yFraction = 0.5) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width * xFraction, y + height * yFraction];
}

/** Returns the position on the page and the size of each tile, action and setting. */
export function getControlBoxes(page) {
  return page.locator("#game :is(button, input):not(#solver-button)").evaluateAll((controls) =>
    controls.map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x, y + scrollY, width, height].map(Math.round).join();
    }),
  );
}

export function setRootFontSize(page, fontSize) {
  return page.evaluate(
    (size) => document.documentElement.style.setProperty("font-size", size),
    fontSize,
  );
}
