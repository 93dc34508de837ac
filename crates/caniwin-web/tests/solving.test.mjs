// Long solves, the worker's lifetime, and memory limits.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { waitForBoard } from "./support/built-page.mjs";
import {
  followLink,
  getPicks,
  getValues,
  openPage,
  pickNumber,
  pressButton,
  SLOW_GAME,
  startLoadingPage,
  waitForText,
} from "./support/chromium.mjs";

/** Runs in the page. Records each solver request in `window.requests` until its worker is terminated. */
function recordRequests() {
  window.requests = [];
  window.Worker = class extends Worker {
    postMessage(request) {
      window.requests.push({ ...request, worker: this });
      super.postMessage(request);
    }
    terminate() {
      window.requests = window.requests.filter(({ worker }) => worker !== this);
      super.terminate();
    }
  };
}

/** Returns a script that records requests, and sets `navigator.deviceMemory` or removes it. */
function createDeviceScript(gibibytes) {
  const setMemory =
    gibibytes === undefined
      ? "delete Navigator.prototype.deviceMemory"
      : `Object.defineProperty(navigator, "deviceMemory", { value: ${gibibytes} })`;
  return `${setMemory}; (${recordRequests})();`;
}

describe("long solves", () => {
  test("a long solve shows progress, and can be stopped, resumed and abandoned", async (t) => {
    const page = await startLoadingPage(t, SLOW_GAME);
    await page.waitForSelector("#solver-progress[value]");
    assert.match(await page.textContent("#headline"), /player wins\.$/);
    await pressButton(page, "Stop");
    await waitForText(page, "Stopped.");
    await page.keyboard.press("Enter");
    await waitForText(page, "Solving…");
    await page.getByRole("link", { name: "Thirty-One" }).click();
    await waitForBoard(page);
    assert.deepEqual(await getValues(page, "#tiles .win"), [1, 2, 5]);
  });

  test("after quick picks, only the last position is being solved", async (t) => {
    const page = await startLoadingPage(t, `${SLOW_GAME}&you=both`, { initScript: recordRequests });
    await page.waitForSelector("#solver-progress[value]");
    // The clicks run in one task, so no solve can finish between them.
    const requestedPicks = await page.evaluate(() => {
      for (let number = 32; number > 24; number--)
        document.querySelector(`#tiles [value="${number}"]`).click();
      return window.requests.map(({ query }) => query.picks);
    });
    assert.deepEqual(requestedPicks, [[32, 31, 30, 29, 28, 27, 26, 25]]);
    await waitForBoard(page);
    assert.equal(await page.locator("#tiles :is(.win, .loss)").count(), 24);
  });

  test("progress only rises, and a worker is kept until another game is opened", async (t) => {
    // By this clock, every solve is long.
    function useFastClock() {
      let time = 0;
      performance.now = () => (time += 1000);
    }
    const page = await openPage(t, "", { initScript: useFastClock });
    await page.locator("#solver-progress").evaluate((progress) => {
      window.fractions = [];
      const observer = new MutationObserver(() => window.fractions.push(progress.value));
      observer.observe(progress, { attributeFilter: ["value"] });
    });
    await followLink(page, "#m=27&total=200&you=second");
    const fractions = await page.evaluate(() => window.fractions);
    assert.ok(fractions.length > 2);
    assert.deepEqual(
      fractions,
      fractions.toSorted((a, b) => a - b),
    );

    const worker = page.workers().at(-1);
    await pressButton(page, "Pick for me");
    await pressButton(page, "Undo");
    assert.equal(page.workers().at(-1), worker);
    await Promise.all([worker.waitForEvent("close"), followLink(page, "#m=4&total=6")]);
  });
});

describe("memory", () => {
  test("a short game with 1,000 numbers is solved on a device with 2 GB", async (t) => {
    const page = await openPage(t, "#m=1000&total=1500", { initScript: createDeviceScript(2) });
    assert.equal(await page.textContent("#headline"), "The first player wins in 3 picks.");
    // Picking 499 leaves 1001, which the opponent cannot reach and every reply brings within reach.
    await pickNumber(page, 499);
    await waitForText(page, "The first player wins in 1 pick.");
  });

  test("a device with 2 GB limits a solve to 1 GiB, and can play a larger game as both sides", async (t) => {
    const page = await openPage(t, "#m=36&total=350&you=second&hints=off", {
      initScript: createDeviceScript(2),
    });
    const boardRequest = () =>
      window.requests.find(({ method }) => method === "chooseReply").memoryLimit;
    assert.equal(await page.evaluate(boardRequest), 2 ** 30);
    assert.match(
      await page.textContent("#status"),
      /^No reply: too little memory \([\d.]+ GB needed\)\.$/,
    );
    await waitForText(page, "The computer has not picked.");
    await pressButton(page, "Play both sides");
    await pickNumber(page, 30);
    await waitForText(page, "30 of 350");
  });

  test("a browser without deviceMemory sets no limit, and survives a game that is too large", async (t) => {
    const page = await openPage(t, "#m=10&total=40", { initScript: createDeviceScript(undefined) });
    await waitForText(page, "The second player wins in 8 picks.");
    assert.deepEqual(
      await page.evaluate(() => window.requests.map(({ memoryLimit }) => memoryLimit)),
      [undefined],
    );
    await followLink(page, "#m=40&total=420");
    await waitForText(page, "No hints: too little memory");
    await followLink(page, "#m=4&total=6");
    await waitForText(page, "The first player wins in 3 picks.");
  });

  test("the computer's reply is shown when the hints do not fit", async (t) => {
    const page = await openPage(t, "#m=60&total=900&level=easy");
    await pickNumber(page, 5);
    const reply = (await getPicks(page)).split(",")[1];
    assert.match(
      await page.innerText("#status"),
      new RegExp(`^The computer picked ${reply}\\. No hints: `),
    );
    assert.equal(await page.innerText("#headline"), "Your turn: pick a number.");
  });

  test("a total beyond the solver's limit is not reported as a lack of memory", async (t) => {
    const page = await openPage(t, "#m=3&total=2000000000&reuse=on");
    assert.equal(await page.textContent("#status"), "No hints: the game is too large.");
  });
});
