// Plays a whole game in WebKitGTK, through the WebDriver protocol. It needs `WebKitWebDriver` and
// `xvfb-run` on the PATH, because WebKitGTK has no headless mode.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { IDLE_BOARD_SELECTOR, PAGE_URL, TIMEOUT_MS } from "./support/built-page.mjs";

/** The key under which WebDriver returns an element's id. */
const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
const POLL_INTERVAL_MS = 100;

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Sends a WebDriver command: a POST if there is a `body`, and otherwise a GET. */
async function sendCommand(url, body) {
  const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${url}: ${JSON.stringify(value)}`);
  return value;
}

/** Starts the driver and a browser for the duration of the test, and returns the session's URL. */
async function startSession(t) {
  const port = await findFreePort();
  const driverArguments = [
    "--auto-servernum",
    "WebKitWebDriver",
    "--host=127.0.0.1",
    `--port=${port}`,
  ];
  // The X server, the driver and the browser share a new process group, which is killed at the end.
  const driver = spawn("xvfb-run", driverArguments, { detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  t.after(() => process.kill(-driver.pid));

  const driverUrl = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${driverUrl}/status`).catch(() => undefined))) {
    assert.equal(driver.exitCode, null, "WebKitWebDriver exited before it accepted a connection");
    await sleep(POLL_INTERVAL_MS, undefined, { signal: t.signal });
  }
  const capabilities = { alwaysMatch: { timeouts: { implicit: TIMEOUT_MS } } };
  const { sessionId } = await sendCommand(`${driverUrl}/session`, { capabilities });
  return `${driverUrl}/session/${sessionId}`;
}

test("in WebKit, a game can be won, and its sheet is solved", {
  timeout: 2 * TIMEOUT_MS,
}, async (t) => {
  const sessionUrl = await startSession(t);
  /** Waits for an element, and returns its URL. */
  async function findElement(selector) {
    const element = await sendCommand(`${sessionUrl}/element`, {
      using: "css selector",
      value: selector,
    });
    return `${sessionUrl}/element/${element[ELEMENT_KEY]}`;
  }
  const getText = async (selector) =>
    sendCommand(`${await findElement(selector)}/property/textContent`);

  // In Got It, leaving a multiple of 5 wins.
  await sendCommand(`${sessionUrl}/url`, { url: `${PAGE_URL}#m=4&total=23&reuse=on&ending=exact` });
  await findElement(IDLE_BOARD_SELECTOR);
  assert.equal(await getText("#headline"), "The first player wins in 9 picks.");
  for (let round = 0; round < 5; round++) {
    const remaining = 23 - Number(await getText("#running-total b"));
    // Two quick clicks on one tile would count as a double click.
    await sleep(600);
    await sendCommand(`${await findElement(`#tiles [value="${remaining % 5}"]`)}/click`, {});
    await findElement(`${IDLE_BOARD_SELECTOR} #pick-history li:nth-child(${2 * round + 1}) .chip`);
  }
  assert.equal(await getText("#headline"), "You won.");
  assert.equal(await getText("#review"), "Nobody threw a win away.");
  assert.equal(await getText("#totals [aria-current]"), "3 pick 3");
});
