// Tests the entry point "caniwin". Requires cases.txt and openings-32.ciw in the working directory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { canIWin, coverage, NotCoveredError, probeOpening } from "caniwin";
import { Table } from "caniwin/positions";

test("canIWin matches the reference search on every LeetCode input", () => {
  const rows = readFileSync("cases.txt", "utf8").trim().split("\n");
  assert.equal(rows.length, 6020);
  for (const row of rows) {
    const [m, total, expected] = row.split(" ").map(Number);
    assert.equal(canIWin(m, total), expected === 1, row);
  }
});

test("openings outside the table are answered only if a closed form exists", () => {
  assert.deepEqual(coverage, { openings: 32, positions: 20 });
  assert.equal(probeOpening(2, 9), "draw");
  assert.equal(canIWin(5, -1), true);
  assert.equal(canIWin(100, 99), true);
  assert.throws(() => canIWin(33, 100), NotCoveredError);
  assert.throws(() => canIWin(33, 100), /up to m = 32/);
  assert.throws(() => canIWin(0, 1), /RangeError: m must be at least 1/);
});

test("results and error messages equal those of the Rust library", () => {
  const table = new Table(readFileSync("openings-32.ciw"));
  const getResultOrError = (query) => {
    try {
      return query();
    } catch (error) {
      return String(error);
    }
  };
  const assertSameAsRust = (m, total) => {
    const actual = [() => probeOpening(m, total), () => canIWin(m, total)];
    const expected = [() => table.probeOpening(m, total), () => table.canIWin(m, total)];
    assert.deepEqual(actual.map(getResultOrError), expected.map(getResultOrError), `${m} ${total}`);
  };

  for (let m = -1; m <= 36; m++) {
    for (let total = -2; total <= 700; total++) assertSameAsRust(m, total);
  }
  for (const m of [-(2 ** 31), 64, 65, 1000, 65534, 65535, 65536, 2 ** 31 - 2, 2 ** 31 - 1]) {
    for (const boundary of [-(2 ** 31), 0, m, 2 * m + 2, (m * (m + 1)) / 2, 2 ** 31]) {
      for (const total of [boundary - 1, boundary, boundary + 1]) assertSameAsRust(m, total);
    }
  }
});
