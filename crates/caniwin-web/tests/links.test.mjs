// Links and the form, which share one parser.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { getUrlFields } from "./support/built-page.mjs";
import {
  followLink,
  getTexts,
  getValues,
  isInViewport,
  openPage,
  PHONE,
  pickNumber,
  pressButton,
  scrollToPoint,
  waitForText,
} from "./support/chromium.mjs";

const LINK = "#m=15&total=70&picks=3,7";

async function assertLinkedGameIsOpen(page, message) {
  assert.equal(await page.textContent("#game-title"), "Numbers 1 to 15, total 70", message);
  assert.equal(await page.textContent("#running-total"), "10 of 70", message);
}

describe("links", () => {
  test("trailing punctuation, &amp; and letter case do not change a link", async (t) => {
    const page = await openPage(t, "");
    for (const fragment of [
      ...[".", "&you=both&hints=on.", ").", "%22", "&"].map((suffix) => LINK + suffix),
      LINK.replaceAll("&", "&amp;"),
      LINK.replaceAll("&", "&amp;amp;"),
      `${LINK}&you=both`.toUpperCase(),
    ]) {
      await followLink(page, fragment);
      await assertLinkedGameIsOpen(page, fragment);
      assert.equal(await page.textContent("#link-problems"), "", fragment);
    }
  });

  test("an invalid, unknown, repeated or truncated field is named, and the game opens", async (t) => {
    const page = await openPage(t, "", PHONE);
    for (const [suffix, field] of [
      ["&copies=0", "copies"],
      ["&copies=1001", "copies"],
      ["&copies=two", "copies"],
      ["&level=hrad", "level"],
      ["&hints=o", "hints"],
      ["&map=3", "map"],
      ["&by=x", "by"],
      [",x,9", "picks"],
      [",7", "picks"],
      ["&from=1", "from"],
      ["&lev", "lev"],
      ["&level", "level"],
      ["&level=", "level"],
      ["&total=71", "total"],
    ]) {
      await scrollToPoint(page, "footer");
      await followLink(page, LINK + suffix);
      await assertLinkedGameIsOpen(page, suffix);
      assert.match(await page.textContent("#link-problems"), new RegExp(`used\\. “${field}”: `));
      assert.ok(await isInViewport(page, "#link-problems"), suffix);
      assert.ok(await isInViewport(page, "#game-title"), suffix);
    }
  });

  test("an invalid m or total opens the default game, and is quoted as text", async (t) => {
    const page = await openPage(t, "");
    for (const [fragment, expectedMessage] of [
      [
        "#m=5&total=<img src=x onerror=alert(1)>x",
        /“<img src=x onerror=alert\(1\)>x” is not a whole/,
      ],
      ["#m=5", /“total”: the field is missing/],
      ["#m=5&tot", /“tot”: there is no such field.*“total”: the field is missing/],
      ["#%E0%A4%A", /“m”: the field is missing/],
      ["#m=0&total=5", /“m”: .*0/],
      ["#m=5000&total=5", /“m”: .*The first player wins\./],
      ["#m=2-2000000000&total=5", /“m”: the range 2 to 2000000000 is too long/],
      ["#m=5&total=4294967301", /“4294967301” has too many digits/],
    ]) {
      await followLink(page, fragment);
      assert.match(await page.textContent("#link-problems"), expectedMessage);
      assert.equal(await page.textContent("#game-title"), "Numbers 1 to 15, total 60");
    }
    assert.equal(await page.locator("img").count(), 0);
  });

  test("the fields `by` and `map` set the pickers and the map's rows", async (t) => {
    const page = await openPage(t, "#m=4&total=6&picks=2,4&you=second&by=by&map=10");
    await waitForText(page, "You won.");
    await waitForText(page, "The first player threw a win away");
    assert.equal(await page.getAttribute("#map-image", "viewBox"), "1 1 55 10");
  });

  test("Copy link copies the current state", async (t) => {
    const page = await openPage(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
    await pickNumber(page, 3);
    await pressButton(page, "Copy link");
    await waitForText(page, "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  });
});

describe("the form", () => {
  test("a custom game opens, and its link restores it", async (t) => {
    const page = await openPage(t, "");
    await pressButton(page, "Your own game");
    await page.keyboard.type("1, 3 8");
    await page.fill("#total", "22");
    await page.getByLabel("Unlimited").check();
    await page.check('[value="exact"]');
    await pressButton(page, "Start the game");
    await waitForText(page, "The second player wins in");
    await pressButton(page, "Easy");
    await pickNumber(page, 8);

    const linkedPage = await openPage(t, new URL(page.url()).hash);
    assert.equal(await linkedPage.innerText("#game"), await page.innerText("#game"));
    assert.deepEqual(await getValues(linkedPage, "#tiles button"), [1, 3, 8]);
    assert.deepEqual(await getTexts(linkedPage, '#level [aria-pressed="true"]'), ["Easy"]);
  });

  test("numbers may be ranges and lists, which survive a reload", async (t) => {
    const page = await openPage(t, "#m=2&total=12");
    for (const [text, expectedField, expectedNumbers] of [
      ["1 to 4", "4", [1, 2, 3, 4]],
      ["1-3", "3", [1, 2, 3]],
      ["2 to 10", "2-10", [2, 3, 4, 5, 6, 7, 8, 9, 10]],
      ["1 to 5, 10", "1-5,10", [1, 2, 3, 4, 5, 10]],
      ["8; 1 – 3; 1", "1,1-3,8", [1, 2, 3, 8]],
      ["7 to 7", "7-7", [7]],
    ]) {
      await page.fill("#m", text);
      await pressButton(page, "Start the game");
      assert.equal((await getUrlFields(page)).m, expectedField);
      await page.reload();
      await page.waitForSelector("#tiles button");
      assert.deepEqual(await getValues(page, "#tiles button"), expectedNumbers);
    }
  });

  test("a problem is shown under its field, which gets the focus", async (t) => {
    const page = await openPage(t, "", PHONE);
    for (const [field, text, expectedMessage] of [
      ["m", "ten", /“ten” is not a whole number/],
      ["m", "10 to 2", /The range 10 to 2 must go upwards/],
      ["total", "", /A value is missing/],
      ["copies", "0", /1000/],
    ]) {
      const validText = await page.inputValue(`#${field}`);
      await page.fill(`#${field}`, text);
      await pressButton(page, "Start the game");
      assert.match(await page.textContent(`#${field} + .field-problem`), expectedMessage);
      assert.equal(await page.getAttribute(":focus", "id"), field);
      assert.deepEqual(await getUrlFields(page), {});
      await page.fill(`#${field}`, validText);
    }
  });
});
