// Plays a whole game in the Firefox that $FIREFOX names, or else the one on the PATH.
// Playwright drives only its own build of Firefox, so this uses Puppeteer, over WebDriver BiDi.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import {
  getUrlFields,
  PAGE_URL,
  TIMEOUT_MS,
  waitForBoard,
  waitForSheet,
} from "./support/built-page.mjs";

const browser = await launch({
  browser: "firefox",
  timeout: TIMEOUT_MS,
  executablePath:
    process.env.FIREFOX ?? `${execSync("command -v firefox-esr || command -v firefox")}`.trim(),
  // Disables the background services that Puppeteer leaves on, and their DNS lookups.
  extraPrefsFirefox: {
    "app.normandy.enabled": false,
    "browser.region.network.url": "",
    "browser.region.update.enabled": false,
    "browser.topsites.contile.enabled": false,
    "dom.push.connection.enabled": false,
    "extensions.blocklist.enabled": false,
    "extensions.systemAddon.update.enabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
  },
});
after(() => browser.close());

test("in Firefox, the race to 100 can be won, and the sheet and the map work", async () => {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(TIMEOUT_MS);
  const getText = (selector) => page.$eval(selector, ({ textContent }) => textContent);
  // This uses the keyboard, because consecutive clicks from a test would count as a double click.
  async function activateControl(selector) {
    await page.focus(selector);
    await page.keyboard.press("Enter");
    await waitForBoard(page);
  }

  await page.goto(PAGE_URL.href);
  await waitForBoard(page);
  await activateControl('#classic-games [href^="#m=10&total=100"]');
  assert.equal(await getText("#headline"), "The first player wins in 19 picks.");
  // The first player wins by making 1, 12, 23 and so on.
  await activateControl('#tiles [value="1"]');
  for (let round = 0; round < 9; round++) {
    const reply = (await getUrlFields(page)).picks.split(",").at(-1);
    await activateControl(`#tiles [value="${11 - reply}"]`);
  }
  assert.equal(await getText("#headline"), "You won.");
  assert.equal(await getText("#review"), "Nobody threw a win away.");
  assert.equal(await getText("#running-total"), "100 of 100");

  await waitForSheet(page);
  assert.equal(await getText("#totals [aria-current]"), "12 pick 1");

  // The map has 32 rows of 528 totals.
  const map = await page.$("#map");
  await map.scrollIntoView();
  const { x, y, width, height } = await map.boundingBox();
  await page.mouse.move(x + width / 2, y + (height * 29.5) / 32);
  const readoutGame = await getText("#readout-game");
  assert.match(readoutGame, /^Numbers 1 to 30, total 26[3-6]$/);
  await page.mouse.down();
  await page.mouse.up();
  assert.equal(await getText("#game-title"), readoutGame);
  assert.deepEqual(errors, []);
});
