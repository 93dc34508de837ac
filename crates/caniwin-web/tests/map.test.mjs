// The map of openings, with a mouse, a finger and the keyboard.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { getUrlFields, waitForBoard } from "./support/built-page.mjs";
import {
  followLink,
  getButton,
  isInViewport,
  openPage,
  PHONE,
  pressButton,
  scrollToPoint,
  tapPoints,
  waitForText,
} from "./support/chromium.mjs";

const ROW_COUNT = 32;
const COLUMN_COUNT = 528;

function scrollToCell(page, m, total) {
  return scrollToPoint(page, "#map", (total - 0.5) / COLUMN_COUNT, (m - 0.5) / ROW_COUNT);
}

function getReadoutGame(page) {
  return page.textContent("#readout-game");
}

/** Moves the mouse through `points` with timestamps 10 ms apart, however slow the machine is. */
async function moveMouseQuickly(page, points) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  for (const [x, y] of points) {
    timestamp += 0.01;
    await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y, timestamp });
  }
}

describe("with a mouse", () => {
  test("the cursor stays where the mouse rested, when the mouse crosses the map to the loupe", async (t) => {
    const page = await openPage(t, "");
    await page.mouse.move(...(await scrollToCell(page, 20, 150)));
    await waitForText(page, "Numbers 1 to 20, total 150");
    await page.waitForTimeout(150);
    const loupeCenter = await scrollToPoint(page, "#loupe");
    const path = [
      await scrollToCell(page, 18, 160),
      await scrollToCell(page, 12, 250),
      loupeCenter,
    ];
    await moveMouseQuickly(page, path);
    assert.equal(await getReadoutGame(page), "Numbers 1 to 20, total 150");
    await pressButton(page, "Play this game");
    assert.equal(await page.textContent("#game-title"), "Numbers 1 to 20, total 150");
  });

  test("Enter and a click open the game in the read-out, after both mouse and keys", async (t) => {
    const page = await openPage(t, "");
    await page.focus("#map");
    await page.mouse.move(...(await scrollToCell(page, 12, 50)));
    await waitForText(page, "Numbers 1 to 12, total 50");
    await page.keyboard.press("Enter");
    assert.equal(await page.textContent("#game-title"), "Numbers 1 to 12, total 50");

    await page.focus("#map");
    await page.keyboard.press("ArrowRight");
    await page.mouse.move(...(await scrollToCell(page, 14, 60)));
    await waitForText(page, "Numbers 1 to 14, total 60");
    await page.keyboard.press("ArrowRight");
    await page.mouse.down();
    await page.mouse.up();
    assert.equal(await page.textContent("#game-title"), "Numbers 1 to 14, total 61");
  });

  test("a double click opens one game and picks nothing, at any scroll position", async (t) => {
    const page = await openPage(t, "");
    const session = await page.context().newCDPSession(page);
    for (const scrollTop of [0, 330, 420, 500]) {
      await followLink(page, "#m=15&total=60");
      await page.evaluate((top) => scrollTo(0, top), scrollTop);
      const [x, y] = await scrollToCell(page, 10, 40);
      // Both clicks share a timestamp, which is long after that of the previous double click.
      const click = { x, y, button: "left", timestamp: Date.now() / 1000 + scrollTop };
      await page.mouse.move(x, y);
      for (const clickCount of [1, 2]) {
        for (const type of ["mousePressed", "mouseReleased"]) {
          await session.send("Input.dispatchMouseEvent", { ...click, type, clickCount });
        }
      }
      await waitForBoard(page);
      assert.deepEqual(await getUrlFields(page), {
        m: "10",
        total: "40",
        you: "first",
        hints: "on",
      });
    }
  });

  for (const deviceScaleFactor of [1.25, 1.5, 2]) {
    test(`at a scale factor of ${deviceScaleFactor}, a click opens the game in the read-out`, async (t) => {
      const page = await openPage(t, "", { deviceScaleFactor });
      for (let total = 16; total < 230; total += 41) {
        // Near a cell's left edge, the rounded coordinates of a click fall in the neighbouring cell.
        await page.mouse.move(...(await scrollToCell(page, 17, total - 0.4)));
        await waitForText(page, `Numbers 1 to 17, total ${total} `);
        await page.mouse.down();
        await page.mouse.up();
        assert.equal(await page.textContent("#game-title"), `Numbers 1 to 17, total ${total}`);
      }
    });
  }
});

describe("with a finger", () => {
  test("a tap only selects, and the loupe and the arrows reach any game", async (t) => {
    const page = await openPage(t, "", PHONE);
    await page.touchscreen.tap(...(await scrollToCell(page, 21, 160)));
    const tappedTotal = Number((await getReadoutGame(page)).match(/\d+$/));
    // The loupe has 25 columns around the cursor. This taps the one for the total 154.
    await page.waitForTimeout(700);
    await page.touchscreen.tap(
      ...(await scrollToPoint(page, "#loupe", (12.5 + 154 - tappedTotal) / 25)),
    );
    const leftArrow = await scrollToPoint(page, '#map-buttons [value="ArrowLeft"]');
    await tapPoints(page, [leftArrow, leftArrow]);
    await getButton(page, "Fewer numbers").tap();
    assert.deepEqual(await getUrlFields(page), {});
    await getButton(page, "Play this game").tap();
    assert.equal(await page.textContent("#game-title"), "Numbers 1 to 20, total 152");
    assert.ok(await isInViewport(page, "#game-title"));
  });

  test("a quick second tap moves the cursor, and scrolling does not", async (t) => {
    const page = await openPage(t, "", PHONE);
    const [x, y] = await scrollToCell(page, 20, 150);
    await tapPoints(page, [[x, y], await scrollToCell(page, 21, 150)]);
    const selectedGame = await getReadoutGame(page);
    assert.match(selectedGame, /1 to 21,/);

    const scrollTop = await page.evaluate(() => scrollY);
    const session = await page.context().newCDPSession(page);
    const sendTouch = (type, touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await sendTouch("touchStart", [{ x: x + 60, y }]);
    for (const distance of [5, 20, 40, 60])
      await sendTouch("touchMove", [{ x: x + 60, y: y - distance }]);
    await sendTouch("touchEnd", []);
    await page.waitForFunction((top) => scrollY > top, scrollTop);
    await pressButton(page, "Play this game");
    assert.equal(await page.textContent("#game-title"), selectedGame);
  });

  test("the help describes taps, and only on a touch screen", async (t) => {
    const phoneText = await (await openPage(t, "", PHONE)).innerText("#map-section");
    assert.match(phoneText, /Tap the map/);
    assert.doesNotMatch(phoneText, /click/);
    const desktopText = await (await openPage(t, "")).innerText("#map-section");
    assert.match(desktopText, /click/);
    assert.doesNotMatch(desktopText, /Tap the map/);
  });
});

describe("with the keyboard", () => {
  test("the cursor survives a change of the row count, and of the hints", async (t) => {
    const page = await openPage(t, "");
    await page.press("#map", "PageUp");
    for (const [rowCount, expectedGame] of [
      ["20", "Numbers 1 to 15, total 50"],
      ["10", "Numbers 1 to 10, total 50"],
      ["32", "Numbers 1 to 15, total 50"],
    ]) {
      await pressButton(page, rowCount);
      assert.equal(await getReadoutGame(page), expectedGame);
    }
    await page.press("#hints", "Space");
    assert.equal(await getReadoutGame(page), "Numbers 1 to 15, total 50");
  });

  test("at 200% zoom, the cursor, the read-out and the focus stay in view", async (t) => {
    const page = await openPage(t, "#m=10&total=40", { viewport: { width: 640, height: 330 } });
    await page.focus("#map");
    for (const key of [...Array(9).fill("ArrowUp"), "PageUp", ...Array(31).fill("ArrowDown")]) {
      await page.keyboard.press(key);
      assert.ok(await isInViewport(page, "#map-cursor"), key);
      assert.ok(await isInViewport(page, "#readout"), key);
    }
    for (const key of Array(3).fill("ArrowRight")) await page.keyboard.press(key);
    await waitForText(page, "Numbers 1 to 32, total 33 The second player wins.");
    await page.keyboard.press("Enter");
    await waitForText(page, "The second player wins in 2 picks.");
    assert.ok(await isInViewport(page, ":focus"));
  });
});

/** Returns the relative luminance of a CSS `rgb()` colour, as WCAG 2 defines it. */
function computeLuminance(color) {
  const [red, green, blue] = color.match(/\d+/g).map((channel) => {
    const value = channel / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

for (const colorScheme of ["light", "dark"]) {
  test(`both players' colours have a contrast of 3:1 in the ${colorScheme} theme`, async (t) => {
    const page = await openPage(t, "", { colorScheme });
    const background = await page.$eval(
      "#map-section",
      (card) => getComputedStyle(card).backgroundColor,
    );
    for (const selector of ["#map-wins", "#map-losses"]) {
      const fill = await page.$eval(selector, (path) => getComputedStyle(path).color);
      const luminances = [fill, background].map((color) => computeLuminance(color) + 0.05);
      const contrast = Math.max(...luminances) / Math.min(...luminances);
      assert.ok(contrast >= 3, `${selector}: ${contrast}`);
    }
  });
}
