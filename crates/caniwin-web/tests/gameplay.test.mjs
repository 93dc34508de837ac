// Playing a game: picks, hints, sides, the review and the browser's history.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { getUrlFields, waitForBoard } from "./support/built-page.mjs";
import {
  followLink,
  getButton,
  getPicks,
  getTexts,
  getValues,
  goBack,
  openPage,
  PHONE,
  pickNumber,
  pressButton,
  waitForText,
} from "./support/chromium.mjs";

// Only 1 wins the race to 100. After any other pick, the perfect computer makes 12, 23 and so on.
const RACE_TO_100 = "#m=10&total=100&reuse=on";

describe("playing", () => {
  test("a game supports undo, redo and Back, and its review names a blunder", async (t) => {
    const page = await openPage(t, "#m=4&total=6");
    await waitForText(page, "The first player wins in 3 picks.");
    await pressButton(page, "2, loss in 2");
    await waitForText(page, "The computer won.");
    await waitForText(page, "You threw a win away at 0, by picking 2 instead of 1.");
    assert.equal(await page.locator(".blunder").count(), 1);
    assert.deepEqual(await getValues(page, "#tiles .illegal"), [1, 3]);
    await pressButton(page, "Undo");
    assert.equal(await getPicks(page), undefined);
    await pressButton(page, "Redo");
    assert.equal(await getPicks(page), "2,4");
    await goBack(page);
    await pressButton(page, "1, win in 3, quickest");
    await pressButton(page, "Pick for me");
    await waitForText(page, "You won.");
    assert.equal(await page.locator(".blunder").count(), 0);
    await goBack(page);
    await waitForText(page, "The first player wins in 1 pick.");
  });

  test("the best line has running totals, and the quickest wins are marked", async (t) => {
    const page = await openPage(t, "#m=4&total=6&picks=1");
    assert.deepEqual(await getTexts(page, "#best-line li"), [
      "second player: 2, making 3",
      "first player: 3, making 6",
    ]);
    // Leaving a multiple of 3 wins, so 5 wins at once and 2 wins later.
    await followLink(page, "#m=1,2,5&total=5&reuse=on&ending=exact");
    assert.deepEqual(await getValues(page, "#tiles .win"), [2, 5]);
    assert.deepEqual(await getValues(page, "#tiles .quickest"), [5]);
  });

  test("each classic game opens with its published winning picks", async (t) => {
    const page = await openPage(t, "", PHONE);
    for (const [name, expectedPicks, expectedRules] of [
      ["Thirty-One", [1, 2, 5], /1 to 6.*31\. Both players share 4 of each.* wins/],
      ["Twenty-Two", [1], /1 to 4.*22\. Both players share 4 of each.* wins/],
      ["Got It", [3], /1 to 4.*23\..*again and again.* wins/],
      ["21", [], /1 to 3.*21\..*again and again.* loses/],
      ["Race to 100", [1], /1 to 10.*100\..*again and again.* wins/],
    ]) {
      await page.getByRole("link", { name }).tap();
      await waitForBoard(page);
      assert.equal(await page.textContent("#game-title"), name);
      assert.match(await page.textContent("#rules"), expectedRules);
      assert.deepEqual(await getValues(page, "#tiles .win"), expectedPicks);
    }
  });

  test("the level is passed to the opponent", async (t) => {
    const page = await openPage(t, "");
    async function collectFirstPicks(level, maxGameCount) {
      const firstPicks = new Set();
      for (let game = 0; game < maxGameCount && firstPicks.size < 2; game++) {
        await followLink(page, `${RACE_TO_100}&you=second&level=${level}`);
        firstPicks.add(await getPicks(page));
      }
      return [...firstPicks];
    }
    assert.deepEqual(await collectFirstPicks("perfect", 5), ["1"]);
    assert.notDeepEqual(await collectFirstPicks("easy", 20), ["1"]);
  });

  test("with hints off, no outcome is shown until the game ends", async (t) => {
    const page = await openPage(t, "#m=4&total=6&you=both");
    await page.getByLabel("Show hints").uncheck();
    for (const number of [2, 4]) {
      await waitForBoard(page);
      const texts = await page.locator("#game, #readout, #announcements").allInnerTexts();
      assert.doesNotMatch(texts.join(), /player wins|win in|loss in|Best line/i);
      assert.equal(await page.locator("#tiles :is(.win, .loss), #headline.first").count(), 0);
      await pickNumber(page, number);
    }
    await waitForText(page, "The first player threw a win away");
  });

  test("messages match the cards and the ending", async (t) => {
    const page = await openPage(t, "#m=3&total=5&reuse=on&ending=avoid&picks=3,1,1&you=first");
    await waitForText(page, "The computer won.");
    await waitForText(page, "You picked 1. That reaches the total, so it loses.");
    await followLink(page, "#m=1,1,2&total=4");
    await waitForText(page, "Both players share one card for each entry in the list.");
  });

  test("a game that is over before the first pick states the cause", async (t) => {
    const page = await openPage(t, "#m=5&total=0");
    await waitForText(
      page,
      "A total of 0 is already reached, which counts as a win for the first player.",
    );
    await followLink(page, "#m=5,6&total=3&ending=exact");
    await waitForText(
      page,
      "No number can be picked, which counts as a win for the second player.",
    );
  });

  test("the review of a long game explains only the last four blunders", async (t) => {
    // Each 1 is a blunder, unless a multiple of 41 remains.
    const page = await openPage(t, `#m=40&total=1000&reuse=on&picks=${Array(1000).fill(1)}`);
    const review = await getTexts(page, "#review li");
    assert.equal(review.length, 5);
    assert.equal(
      review[4],
      "The first player threw a win away at 998, by picking 1 instead of 2 to 40.",
    );
  });

  test("each pick, the total, the review and an undo are announced", async (t) => {
    const page = await openPage(t, "#m=4&total=6");
    // On a slow machine, the solver's status is announced too.
    const announcements = page.getByRole("log").locator("p").filter({ hasNotText: "…" });
    await pickNumber(page, 2);
    assert.deepEqual(await announcements.allTextContents(), [
      "You picked 2. That makes 2 of 6.",
      "The computer picked 4. That makes 6 of 6.",
      "The computer won. That reaches the total, so it wins.",
      "You threw a win away at 0, by picking 2 instead of 1.",
    ]);
    await pressButton(page, "Undo");
    assert.deepEqual(await announcements.allTextContents(), [
      "Took back 2, 4. That makes 0 of 6.",
      "The first player wins in 3 picks. Your turn: pick a number.",
    ]);
  });
});

describe("sides and history", () => {
  test("changing sides keeps the picks, and Redo and Restart still work", async (t) => {
    const page = await openPage(t, RACE_TO_100);
    await pickNumber(page, 2);
    await pressButton(page, "Second");
    const picks = await getPicks(page);
    assert.match(picks, /^2,10,\d+$/);
    await pressButton(page, "Both sides");
    assert.equal(await getPicks(page), picks);
    for (const name of ["Undo", "First", "Redo"]) await pressButton(page, name);
    assert.match(await getPicks(page), new RegExp(`^${picks},`));
    for (const name of ["Second", "Both sides", "Restart"]) await pressButton(page, name);
    assert.equal(await getPicks(page), undefined);
  });

  test("a pick keeps its picker through Undo, Redo and a link", async (t) => {
    const page = await openPage(t, "#m=4&total=6&you=both");
    await pickNumber(page, 2);
    await pressButton(page, "Second");
    await pickNumber(page, 4);
    for (const name of ["Both sides", "Undo", "Undo", "Redo", "Second", "Redo", "First"]) {
      await pressButton(page, name);
    }
    const linkedPage = await openPage(t, new URL(page.url()).hash);
    for (const checkedPage of [page, linkedPage]) {
      assert.equal(await checkedPage.textContent("#headline"), "You won.");
      assert.match(
        await checkedPage.textContent("#review"),
        /^The first player threw a win away at 0/,
      );
    }
  });

  test("the arrow keys move the focus over a side without selecting it", async (t) => {
    const page = await openPage(t, "#m=4&total=4");
    await getButton(page, "First").focus();
    for (const key of ["ArrowRight", "ArrowRight", "Enter"]) {
      assert.equal(await page.textContent("#running-total"), "0 of 4");
      await page.keyboard.press(key);
      await waitForBoard(page);
    }
    assert.deepEqual(await getUrlFields(page), { m: "4", total: "4", you: "both", hints: "on" });
  });

  test("Back undoes a pick, and keeps the preferences", async (t) => {
    const page = await openPage(t, RACE_TO_100);
    await pickNumber(page, 2);
    await page.getByLabel("Show hints").uncheck();
    await pressButton(page, "Easy");
    await goBack(page);
    const { picks, hints, level } = await getUrlFields(page);
    assert.deepEqual({ picks, hints, level }, { picks: undefined, hints: "off", level: "easy" });
  });

  test("a pick and its reply write one history entry", async (t) => {
    const page = await openPage(t, RACE_TO_100);
    await page.evaluate(() => {
      // Without timers, no solve counts as slow.
      window.setTimeout = () => 0;
      window.historyCalls = [];
      for (const method of ["pushState", "replaceState"]) {
        history[method] = () => window.historyCalls.push(method);
      }
    });
    await pickNumber(page, 2);
    await pressButton(page, "Pick for me");
    assert.deepEqual(await page.evaluate(() => window.historyCalls), ["pushState", "pushState"]);
  });
});
