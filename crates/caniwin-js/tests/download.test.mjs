// Tests `loadPositions` in a browser, against a local server that sends faulty responses.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { launch } from "./browser.mjs";

const TABLE_BYTES = readFileSync("node_modules/caniwin/positions-20.ciw");
const CACHEABLE_HEADERS = { "cache-control": "max-age=3600" };

const browser = await launch();
after(() => browser.close());

function sendTable(response) {
  response.writeHead(200, CACHEABLE_HEADERS).end(TABLE_BYTES);
}

/**
 * Opens a page that has the module in the global `caniwin`. The server passes each request for the
 * table to `endpoint.respond`, which a test can replace, and counts it in `endpoint.requestCount`.
 */
async function openPage(context, respond, initScript = () => {}) {
  const endpoint = { respond, requestCount: 0 };
  const server = createServer(({ url }, response) => {
    if (url.endsWith(".ciw")) {
      endpoint.requestCount++;
      endpoint.respond(response);
    } else if (url.endsWith(".js")) {
      response.writeHead(200, { "content-type": "text/javascript" });
      response.end(readFileSync(`node_modules/caniwin${url}`));
    } else {
      response.writeHead(200, { "content-type": "text/html" }).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  context.after(async () => {
    await page.close();
    server.close().closeAllConnections();
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.evaluate(initScript);
  await page.evaluate(async () => {
    globalThis.caniwin = await import("/positions.js");
  });
  return { page, endpoint };
}

function loadMaxM(page) {
  return page.evaluate(async () => (await caniwin.loadPositions()).maxM);
}

for (const [name, status, body, expectedError] of [
  ["HTML page", 200, "<!doctype html>", /TableError: cannot load .*not a caniwin table/],
  ["truncated table", 200, TABLE_BYTES.subarray(0, 5000), /TableError: cannot load .*truncated/],
  ["404 response", 404, "", /cannot load .*status 404/],
]) {
  test(`a cached ${name} is rejected, and bypassed on the next load`, async (context) => {
    const { page, endpoint } = await openPage(context, (response) =>
      response.writeHead(status, CACHEABLE_HEADERS).end(body),
    );
    await assert.rejects(loadMaxM(page), expectedError);
    endpoint.respond = sendTable;
    assert.equal(await loadMaxM(page), 20);
  });
}

test("concurrent calls share one download, which reports its progress", async (context) => {
  const { page, endpoint } = await openPage(context, sendTable);
  const { isSameTable, lastReport } = await page.evaluate(async () => {
    const reports = [];
    const [first, second] = await Promise.all([
      caniwin.loadPositions({ onProgress: (...report) => reports.push(report) }),
      caniwin.loadPositions(),
    ]);
    return { isSameTable: first === second, lastReport: reports.at(-1) };
  });
  assert.ok(isSameTable);
  assert.deepEqual(lastReport, [TABLE_BYTES.length, TABLE_BYTES.length]);
  assert.equal(endpoint.requestCount, 1);
});

test("a stalled download can be aborted, and the next download succeeds", async (context) => {
  const { page, endpoint } = await openPage(context, (response) =>
    response.write(TABLE_BYTES.subarray(0, 5000)),
  );
  const errorName = await page.evaluate(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    return caniwin.loadPositions(options).catch((error) => error.name);
  });
  assert.equal(errorName, "AbortError");
  assert.equal(endpoint.requestCount, 1);
  endpoint.respond = sendTable;
  assert.equal(await loadMaxM(page), 20);
});

test("aborting one call does not abort a concurrent call", async (context) => {
  const { page } = await openPage(context, sendTable);
  const statuses = await page.evaluate(async () => {
    const controller = new AbortController();
    const calls = [caniwin.loadPositions({ signal: controller.signal }), caniwin.loadPositions()];
    controller.abort();
    return (await Promise.allSettled(calls)).map(({ status }) => status);
  });
  assert.deepEqual(statuses, ["rejected", "fulfilled"]);
});

test("the table loads without async iteration of streams, as in Safari 16.4", async (context) => {
  const { page } = await openPage(context, sendTable, () => {
    delete ReadableStream.prototype[Symbol.asyncIterator];
  });
  assert.equal(await loadMaxM(page), 20);
});
