// The strategy sheet, on the screen and in print.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { TIMEOUT_MS, waitForSheet } from "./support/built-page.mjs";
import {
  followLink,
  getButton,
  getTexts,
  getValues,
  openPage,
  pressButton,
  startLoadingPage,
  waitForText,
} from "./support/chromium.mjs";

const GOT_IT = "#m=4&total=23&reuse=on&ending=exact";
// In Got It, leaving a multiple of 5 wins.
const GOT_IT_CELLS = ["1 pick 1", "2 pick 2", "3 pick 3", "4 pick 4", "5 loss"];
/** A game whose sheet takes many seconds, and does not fit in the sheet's memory limit. */
const SLOW_SHEET = "#m=13&total=100&copies=4&ending=exact";

function countCells(page) {
  return page.locator("#totals button").count();
}

async function countPrintedPages(page) {
  return Number(String(await page.pdf()).match(/\/Count (\d+)/)[1]);
}

describe("on the screen", () => {
  test("it shows the pattern, and a cell opens its total", async (t) => {
    const page = await openPage(t, GOT_IT);
    await waitForSheet(page);
    assert.deepEqual(await getTexts(page, "#totals button"), GOT_IT_CELLS);
    await waitForText(page, /every multiple of 5.* 1 to 5 then repeat, so 23 is played like 3\./);
    await pressButton(page, "5 loss");
    await waitForText(page, "The second player wins in 2 picks.");
    assert.deepEqual(await getTexts(page, "#totals button"), GOT_IT_CELLS);
    assert.deepEqual(await getValues(page, "#totals [aria-current]"), [5]);
    await followLink(page, "#m=4&total=6");
    assert.ok(await page.isHidden("#sheet"));
  });

  test("with reuse, it ends after one period", async (t) => {
    const page = await openPage(t, "#m=10&total=1000&reuse=on");
    await waitForSheet(page);
    // Below 10, several picks pass the total. From 10 on, the one winning pick is the total mod 11.
    const cells = await getTexts(page, "#totals button");
    assert.equal(cells[3], "4 pick 4 to 10");
    assert.deepEqual(cells.slice(9, 12), ["10 pick 10", "11 loss", "12 pick 1"]);
    assert.equal(cells.length, 9 + 11);
    assert.deepEqual(await getValues(page, "#totals [aria-current]"), [10]);
    assert.equal(await countPrintedPages(page), 1);
  });

  test("without reuse, it lists losses and draws, and grows with the total", async (t) => {
    // With the total 2, picking 1 wins too, because the opponent cannot pick the remaining 2.
    const page = await openPage(t, "#m=2&total=3&ending=exact");
    await waitForSheet(page);
    const cells = await getTexts(page, "#totals button");
    assert.deepEqual(cells.slice(0, 3), ["1 pick 1", "2 pick 1, 2", "3 loss"]);
    await followLink(page, "#m=2,3&total=4");
    await waitForSheet(page);
    await waitForText(
      page,
      "Up to 20, the first player loses at 4 and 5. From 6 on, nobody can reach",
    );
    await pressButton(page, "20 draw");
    await waitForSheet(page);
    assert.equal(await countCells(page), 40);
  });

  test("a slow sheet shows progress, stops with its rows, and resumes", async (t) => {
    const page = await openPage(t, `${SLOW_SHEET}&hints=off`);
    await page.waitForSelector("#sheet-progress[value]");
    const [worker] = page.workers();
    const workerClosed = worker.waitForEvent("close");
    await pressButton(page, "Stop");
    await workerClosed;
    assert.equal(await page.textContent("#sheet-status"), "Stopped.");
    const cellCount = await countCells(page);
    assert.ok(cellCount > 0);
    await pressButton(page, "Go on");
    await page.waitForSelector(`#totals [value="${cellCount + 1}"]`, { state: "attached" });
  });

  test("the board's Stop button stops the sheet too", async (t) => {
    const page = await startLoadingPage(t, SLOW_SHEET);
    await page.press("#solver-button:visible", "Enter");
    assert.equal(await page.textContent("#sheet-status"), "Stopped.");
  });
});

describe("in print", () => {
  test("the Print button opens the print dialog", async (t) => {
    const page = await openPage(t, GOT_IT);
    await page.evaluate(() => {
      window.printCount = 0;
      window.print = () => window.printCount++;
    });
    await getButton(page, "Print").click();
    assert.equal(await page.evaluate(() => window.printCount), 1);
  });

  test("with hints off, the strategy is printed on one white page without controls", async (t) => {
    const page = await openPage(t, `${GOT_IT}&hints=off`, { colorScheme: "dark" });
    await waitForSheet(page);
    assert.doesNotMatch(await page.innerText("#sheet"), /pick 1|multiple/);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await getTexts(page, ":is(a, button, input):visible"), GOT_IT_CELLS);
    const background = await page.$eval(
      "#sheet",
      (sheet) => getComputedStyle(sheet).backgroundColor,
    );
    assert.equal(background, "rgb(255, 255, 255)");
    assert.equal(await countPrintedPages(page), 1);
  });

  test("a sheet that exceeds its memory limit has the totals that fit", async (t) => {
    const page = await openPage(t, `${SLOW_SHEET}&hints=off`);
    page.setDefaultTimeout(4 * TIMEOUT_MS);
    await waitForSheet(page);
    await page.emulateMedia({ media: "print" });
    const cellCount = await countCells(page);
    assert.ok(cellCount >= 60, `${cellCount} cells`);
    assert.equal(
      await page.innerText("#sheet-status"),
      `The total ${cellCount + 1} is too large for the sheet.`,
    );
    assert.doesNotMatch(await page.innerText("body"), /memory/);
  });
});
