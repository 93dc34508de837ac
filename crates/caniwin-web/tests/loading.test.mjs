// The page as one file: its size, and loading it from a host.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { getGzippedSize, PAGE_URL, waitForBoard } from "./support/built-page.mjs";
import { followLink, openPage, startLoadingPage, waitForText } from "./support/chromium.mjs";

const PAGE_BYTES = readFileSync(PAGE_URL);
const MAX_GZIPPED_BYTES = 120_000;

async function startServer(t, handleRequest) {
  const server = createServer(handleRequest);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/some/path/` };
}

async function assertLoadingNoticeIsShown(page) {
  await page.getByText("If the game does not appear, reload the page.").waitFor();
  assert.match(await page.innerText("body"), /^Can I win\?.*Loading…/s);
  assert.equal(await page.locator(":is(a, button, input):visible").count(), 0);
}

test("the page is one file, within its size budget", (t) => {
  assert.deepEqual(readdirSync(new URL(".", PAGE_URL)), ["index.html"]);
  t.diagnostic(`${getGzippedSize()} bytes gzipped`);
  assert.ok(getGzippedSize() <= MAX_GZIPPED_BYTES);
});

test("the page loads from any path on a host, and then works offline", async (t) => {
  const { server, url } = await startServer(t, (_, response) => response.end(PAGE_BYTES));
  const page = await openPage(t, "#m=4&total=6", { url });
  server.close().closeAllConnections();
  await followLink(page, "#m=10&total=100&reuse=on");
  await waitForText(page, "The first player wins in 19 picks.");
  await page.waitForSelector("#totals .loss");
});

test("a slow download shows the title and a loading notice from its first tenth", async (t) => {
  const splitOffset = Math.floor(PAGE_BYTES.length / 10);
  const { promise: isNoticeChecked, resolve: finishDownload } = Promise.withResolvers();
  const { url } = await startServer(t, async (_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.write(PAGE_BYTES.subarray(0, splitOffset));
    await isNoticeChecked;
    response.end(PAGE_BYTES.subarray(splitOffset));
  });
  const page = await startLoadingPage(t, "", { url, waitUntil: "commit" });
  await assertLoadingNoticeIsShown(page);
  finishDownload();
  await waitForBoard(page);
  assert.doesNotMatch(await page.innerText("body"), /Loading/);
});

for (const fraction of [0.1, 0.5, 0.999]) {
  test(`a download that is cut at ${100 * fraction}% advises a reload`, async (t) => {
    const truncatedPage = PAGE_BYTES.subarray(0, Math.floor(fraction * PAGE_BYTES.length));
    const { url } = await startServer(t, (_, response) => response.end(truncatedPage));
    await assertLoadingNoticeIsShown(await startLoadingPage(t, "", { url }));
  });
}

// esbuild lowers syntax for the supported browsers, but cannot supply these features.
test("the page avoids common features that Chrome 115, Firefox 102 or Safari 16.4 lack", () => {
  const unsupported =
    /light-dark\(|color-mix\(|:has\(|\.aria[A-Z]|\.findLast|\.toSorted|withResolvers/;
  assert.equal(String(PAGE_BYTES).match(unsupported)?.[0], undefined);
});
