// The first screen, a layout that does not move, double activation, and accessibility.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { getUrlFields, waitForBoard, waitForSheet } from "./support/built-page.mjs";
import {
  doubleTap,
  followLink,
  getControlBoxes,
  getPicks,
  isInViewport,
  openPage,
  PHONE,
  pickNumber,
  pressButton,
  SLOW_GAME,
  scrollToPoint,
  setRootFontSize,
  startLoadingPage,
  tapPoints,
  waitForText,
} from "./support/chromium.mjs";

const THIRTY_ONE = "#m=6&total=31&copies=4&ending=exact";

async function assertInViewport(page, selectors) {
  for (const selector of selectors) assert.ok(await isInViewport(page, selector), selector);
}

describe("the first screen on a phone", () => {
  test("a visitor sees the invitation, the rules and every tile", async (t) => {
    const page = await openPage(t, "", PHONE);
    await assertInViewport(page, ["#invitation", "#classic-games", "#rules", "#tiles"]);
    assert.equal(await page.locator("#game .primary").count(), 0);
  });

  test("a linked game is in view", async (t) => {
    const page = await openPage(t, "#m=20&total=150&picks=3,7", PHONE);
    await assertInViewport(page, ["#game-title", "#headline", "#running-total", "#tiles"]);
  });

  test("the first Tab stop leads to the map, in any game", async (t) => {
    for (const fragment of ["", THIRTY_ONE]) {
      const page = await openPage(t, fragment, PHONE);
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      assert.equal(await page.getAttribute(":focus", "id"), "map");
      await assertInViewport(page, ["#map"]);
    }
  });

  test("with 100 numbers, the scoreboard stays in view", async (t) => {
    const page = await openPage(t, "#m=100&total=101", PHONE);
    await page.tap('#tiles [value="99"]');
    await waitForText(page, "The computer won.");
    await assertInViewport(page, ["#headline", "#status", "#running-total", '#tiles [value="99"]']);
  });
});

describe("controls keep their position", () => {
  for (const [fragment, fontSize] of [
    ["#m=15&total=60&level=hrad", "100%"],
    ["#m=15&total=60&you=both", "150%"],
    [THIRTY_ONE, "100%"],
  ]) {
    test(`through the game ${fragment} at ${fontSize} text`, async (t) => {
      const page = await openPage(t, fragment, PHONE);
      await setRootFontSize(page, fontSize);
      const expectedBoxes = await getControlBoxes(page);
      async function assertUnmoved() {
        await waitForBoard(page);
        assert.deepEqual(await getControlBoxes(page), expectedBoxes);
      }
      for (let toggle = 0; toggle < 2; toggle++) {
        await page.press("#hints", "Space");
        await assertUnmoved();
      }
      await pickNumber(page, 6);
      while ((await page.getAttribute("#best-pick", "aria-disabled")) === "false") {
        await assertUnmoved();
        await pressButton(page, "Pick for me");
      }
      await assertUnmoved();
      await pressButton(page, "Undo");
      await assertUnmoved();
    });
  }

  test("when the solver fails", async (t) => {
    const page = await openPage(t, "#m=60&total=900&hints=off", PHONE);
    const expectedBoxes = await getControlBoxes(page);
    await pickNumber(page, 60);
    await waitForText(page, "No reply");
    assert.deepEqual(await getControlBoxes(page), expectedBoxes);
  });
});

describe("a double tap acts once", () => {
  for (const selector of ['#tiles [value="1"]', "#best-pick"]) {
    test(`on ${selector}`, async (t) => {
      const page = await openPage(t, `${THIRTY_ONE}&you=both`, PHONE);
      await doubleTap(page, selector);
      await waitForBoard(page);
      assert.match(await getPicks(page), /^\d$/);
    });
  }

  test("on Undo", async (t) => {
    const page = await openPage(t, "#m=15&total=60&picks=1,2,3", PHONE);
    await doubleTap(page, "#undo");
    await waitForBoard(page);
    assert.equal(await getPicks(page), "1,2");
  });

  for (const selector of ["#hints", "label:has(#hints)"]) {
    test(`on ${selector}, and changes only the hints`, async (t) => {
      const page = await openPage(t, "#m=15&total=60&hints=off", PHONE);
      await doubleTap(page, selector);
      await waitForBoard(page);
      assert.deepEqual(await getUrlFields(page), {
        m: "15",
        total: "60",
        you: "first",
        hints: "on",
      });
    });
  }

  test("on Stop and on Go on, which neither scroll nor move a control", async (t) => {
    const page = await startLoadingPage(t, SLOW_GAME, PHONE);
    await page.waitForSelector("#solver-button");
    await page.evaluate(() => scrollTo(0, 450));
    const expectedBoxes = await getControlBoxes(page);
    const point = await scrollToPoint(page, "#solver-button");

    await tapPoints(page, [point, point]);
    assert.equal(await page.textContent("#status"), "Stopped.");
    assert.deepEqual(await getControlBoxes(page), expectedBoxes);

    // This separates the two double taps.
    await page.waitForTimeout(700);
    await tapPoints(page, [point, point]);
    assert.equal(await page.textContent("#status"), "Solving…");
    assert.equal(await page.evaluate(() => scrollY), 450);
    assert.equal(await page.textContent("#game-title"), "Numbers 1 to 32, total 300");
    assert.equal(await page.textContent('#user-side [aria-pressed="true"]'), "First");
  });

  test("when its first tap opens a game under the finger", async (t) => {
    const page = await openPage(t, "", PHONE);
    const [x, y] = await scrollToPoint(page, '#tiles [value="15"]');
    await page.getByRole("button", { name: "Play this game" }).evaluate((button, y) => {
      scrollBy(0, button.getBoundingClientRect().top + 20 - y);
    }, y);
    await tapPoints(page, [
      [x, y],
      [x, y],
    ]);
    await waitForBoard(page);
    assert.equal(await page.evaluate(() => scrollY), 0);
    assert.equal(await page.textContent("#running-total"), "0 of 60");
  });

  test("but two separate taps act twice", async (t) => {
    const page = await openPage(t, `${THIRTY_ONE}&you=both`, PHONE);
    const point = await scrollToPoint(page, '#tiles [value="1"]');
    await tapPoints(page, [point, point], 0.6);
    await waitForBoard(page);
    assert.equal(await getPicks(page), "1,1");
  });
});

describe("accessibility", () => {
  for (const fragment of ["#m=20&total=150", "#m=10&total=1000000&reuse=on", THIRTY_ONE]) {
    test(`no hint in ${fragment} is clipped at any text size`, async (t) => {
      const page = await openPage(t, fragment, PHONE);
      assert.equal(await page.$eval(".hint", (hint) => getComputedStyle(hint).fontSize), "12px");
      // The second rule enlarges only the text, as a browser's minimum font size does.
      for (const content of [
        "html { font-size: 200% }",
        "html { font-size: 100% } #tiles * * { font-size: 24px }",
      ]) {
        await page.addStyleTag({ content });
        const clippedHints = await page.locator(".hint span").evaluateAll((hints) =>
          hints.flatMap((hint) => {
            const tileBox = hint.closest("button").getBoundingClientRect();
            const isClipped =
              hint.scrollWidth > tileBox.width ||
              hint.getBoundingClientRect().bottom > tileBox.bottom;
            return isClipped ? hint.textContent : [];
          }),
        );
        assert.deepEqual(clippedHints, [], content);
      }
    });
  }

  for (const colorScheme of ["light", "dark"]) {
    test(`the ${colorScheme} theme passes axe, and fits 320 px at 200% text`, async (t) => {
      const viewport = { width: 320, height: 700 };
      const page = await openPage(t, "", { colorScheme, viewport });
      async function assertAccessible() {
        assert.deepEqual((await new AxeBuilder({ page }).analyze()).violations, []);
        for (const fontSize of ["200%", "100%"]) {
          await setRootFontSize(page, fontSize);
          const overflow = await page.$eval("html", (root) => root.scrollWidth - root.clientWidth);
          assert.ok(overflow <= 0, `${overflow} px at ${fontSize}`);
        }
      }
      await followLink(page, "#m=15&total=60&picks=3,7");
      await assertAccessible();
      await followLink(page, "#m=4&total=6&copies=2&picks=2,4&map=10");
      await waitForSheet(page);
      await assertAccessible();
    });
  }
});
