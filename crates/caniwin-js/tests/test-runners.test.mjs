// Runs a user's test of the installed package under Jest and Vitest, and checks that `require` and
// `import` share their classes.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { test } from "node:test";
import { loadPositions, NotCoveredError, Position } from "caniwin/positions";
import { runNode } from "./subprocess.mjs";

const require = createRequire(import.meta.url);

const ES_MODULE_TEST = `import { canIWin, NotCoveredError } from "caniwin";
  import { loadPositions, Position } from "caniwin/positions";
  import { Game } from "caniwin/solver";
  test("every entry point", async () => {
    expect(canIWin(4, 6)).toBe(true);
    expect(new Game([1, 2, 3, 4], 6).bestPick()).toBe(1);
    const table = await loadPositions({ signal: new AbortController().signal });
    expect(table.analyzeGame(4, 6).line).toEqual([1, 2, 3]);
    expect([...table.probeMany(BigUint64Array.of(22n), Int32Array.of(7))]).toEqual([-1]);
    expect(() => table.probe(Position.after(21, 100))).toThrow(NotCoveredError);
  }, 120_000);`;

const COMMONJS_TEST = `const { canIWin, NotCoveredError } = require("caniwin");
  test("the main entry point", () => {
    expect(canIWin(4, 6)).toBe(true);
    expect(() => canIWin(33, 100)).toThrow(NotCoveredError);
  });`;

/** Creates a project that contains one test file, and returns its directory. */
function createProject(fileName, source) {
  const root = resolve(mkdtempSync("project-"));
  writeFileSync(`${root}/${fileName}`, source);
  return root;
}

function runJest(root, nodeFlags) {
  const config = JSON.stringify({ rootDir: root, transform: {} });
  const jest = require.resolve("jest/bin/jest");
  return JSON.parse(runNode(...nodeFlags, jest, "--config", config, "--runInBand", "--json"));
}

test("require and import give the same NotCoveredError", async () => {
  const required = require("caniwin");
  const table = await loadPositions();
  assert.equal(required.NotCoveredError, NotCoveredError);
  assert.throws(() => table.probe(Position.after(21, 100)), required.NotCoveredError);
});

test("Jest can require the main entry point", () => {
  const report = runJest(createProject("app.test.cjs", COMMONJS_TEST), []);
  assert.equal(report.numPassedTests, 1);
});

test("Jest can import every entry point as an ES module", () => {
  const root = createProject("app.test.mjs", ES_MODULE_TEST);
  assert.equal(runJest(root, ["--experimental-vm-modules", "--no-warnings"]).numPassedTests, 1);
});

for (const environment of ["node", "jsdom"]) {
  test(`Vitest can import every entry point in the ${environment} environment`, () => {
    const root = createProject("app.test.mjs", ES_MODULE_TEST);
    const options = ["--root", root, "--environment", environment, "--globals"];
    const output = runNode(
      "node_modules/vitest/vitest.mjs",
      "run",
      ...options,
      "--reporter=tap-flat",
    );
    assert.match(output, /^ok 1 - .*every entry point/m);
  });
}
