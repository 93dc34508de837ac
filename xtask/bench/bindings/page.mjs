// Times the web page in Chromium, from a click until its last result is laid out.
//
// Each output row has five tab-separated columns: the label, the target ratio, the baseline's name,
// the measured seconds and the baseline's seconds. Sizes go to standard error. Memory usage is read
// from /proc, so this needs Linux.
import { readFileSync } from "node:fs";
import { launch } from "../../../crates/caniwin-js/tests/browser.mjs";
import {
  getGzippedSize,
  PAGE_URL,
  waitForBoard,
} from "../../../crates/caniwin-web/tests/support/built-page.mjs";

const RUN_COUNT = 3;
const PICK_BUDGET_SECONDS = 0.05;
/** Browsers ignore history updates that come much faster than this. */
const CLICK_INTERVAL_MS = 110;

function printRow(label, times, budgetSeconds) {
  console.log([label, 1, "budget", times.join(" "), budgetSeconds].join("\t"));
}

/** Calls `measure` once per run, each time in a new browser with no cached results or code. */
async function collectTimes(measure) {
  const times = [];
  for (let run = 0; run < RUN_COUNT; run++) {
    const browser = await launch();
    const page = await browser.newPage();
    await page.goto(`${PAGE_URL}#m=1&total=1`);
    await waitForBoard(page);
    times.push(await measure(page, browser));
    await browser.close();
  }
  return times;
}

/** Returns the longest time that `measure` returns for any of `cases`. */
async function findMaxTime(cases, measure) {
  let maxSeconds = 0;
  for (const benchmarkCase of cases)
    maxSeconds = Math.max(maxSeconds, await measure(benchmarkCase));
  return maxSeconds;
}

/** Returns the seconds from a click on `selector` until the board is idle and laid out. */
async function timeClick(page, selector) {
  const seconds = await page.evaluate(async (selector) => {
    const game = document.querySelector("#game");
    const { promise: isIdle, resolve } = Promise.withResolvers();
    const observer = new MutationObserver(() => {
      if (game.ariaBusy === "false") resolve();
    });
    observer.observe(game, { attributeFilter: ["aria-busy"] });
    const startTime = performance.now();
    document.querySelector(selector).click();
    await isIdle;
    // Reading a box forces the layout.
    document.body.getBoundingClientRect();
    observer.disconnect();
    return (performance.now() - startTime) / 1000;
  }, selector);
  const status = await page.textContent("#status");
  if (/No (hints|reply|review):/.test(status)) throw new Error(`the solver failed: ${status}`);
  await page.waitForTimeout(CLICK_INTERVAL_MS);
  return seconds;
}

async function timeOpening(page, m, total) {
  await page.fill("#m", String(m));
  await page.fill("#total", String(total));
  return timeClick(page, "#start-game");
}

/** Plays the open game, and returns the time of its slowest pick with the reply and the hints. */
async function timeSlowestPick(page) {
  // Always picking the smallest number makes a long game, with blunders to review.
  const tileSelector = '#tiles [aria-disabled="false"]';
  const times = [];
  while ((await page.locator(tileSelector).count()) > 0)
    times.push(await timeClick(page, tileSelector));
  return Math.max(...times);
}

/** Returns the peak resident memory of the page's process, in MiB. */
async function getPeakMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024);
  return Math.max(...peaks);
}

async function benchmarkPicks() {
  const times = await collectTimes((page) =>
    findMaxTime([50, 90, 120, 150, 180, 210], async (total) => {
      await timeOpening(page, 20, total);
      return timeSlowestPick(page);
    }),
  );
  printRow("web page, slowest pick in six games at m = 20", times, PICK_BUDGET_SECONDS);
}

async function benchmarkClassicGames() {
  const times = await collectTimes(async (page) =>
    findMaxTime(await page.locator("#classic-games [data-named]").all(), async (link) => {
      await timeClick(page, `#classic-games [href="${await link.getAttribute("href")}"]`);
      return timeSlowestPick(page);
    }),
  );
  printRow("web page, slowest pick in the classic games", times, PICK_BUDGET_SECONDS);
}

async function benchmarkOpenings(m, totals, budgetSeconds) {
  let peakMemory = 0;
  const times = await collectTimes(async (page, browser) => {
    const seconds = await findMaxTime(totals, (total) => timeOpening(page, m, total));
    peakMemory = Math.max(peakMemory, await getPeakMemory(browser));
    return seconds;
  });
  printRow(`web page, slowest opening of ${totals.length} games at m = ${m}`, times, budgetSeconds);
  console.error(`web page at m = ${m}, peak memory of its process: ${Math.round(peakMemory)} MiB`);
}

console.error(`web page, gzipped: ${getGzippedSize()} bytes; the target is 120000`);
await benchmarkPicks();
await benchmarkClassicGames();
const multiplesOfTen = Array.from({ length: 35 }, (_, index) => 10 * (index + 1));
await benchmarkOpenings(26, multiplesOfTen, 0.5);
await benchmarkOpenings(32, [160, 240, 300, 340, 380, 440], 30);
