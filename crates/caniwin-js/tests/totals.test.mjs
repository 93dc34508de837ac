// Tests `Game.totals`, and its accounting of the JavaScript objects that it returns.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, TooLargeError } from "caniwin/solver";
import { evaluateModule } from "./subprocess.mjs";

/**
 * Calls `totals` in a new process. Returns the row count and the growth of the heap, or the name and
 * the `needed` field of the error.
 */
function runTotals({ m, total, memory }, nodeFlags = []) {
  const source = `import { Game } from "caniwin/solver";
    const game = new Game(${m}, ${total}, { reuse: true });
    gc();
    const heapBefore = process.memoryUsage().heapUsed;
    try {
      const { totals } = game.totals({ memory: ${memory} });
      gc();
      const heapGrowth = process.memoryUsage().heapUsed - heapBefore;
      console.log(JSON.stringify({ heapGrowth, rowCount: totals.length }));
    } catch (error) {
      console.log(JSON.stringify({ errorName: error.name, needed: error.needed }));
    }`;
  return evaluateModule(source, ["--expose-gc", ...nodeFlags]);
}

test("totals lists every total, the period and the summary", () => {
  // With the numbers 1 to 4, the winning pick leaves a multiple of 5.
  const expectedRows = [];
  for (let total = 1; total <= 1003; total++) {
    const winningPicks = total % 5 === 0 ? [] : [total % 5];
    expectedRows.push({ total, outcome: total % 5 === 0 ? "loss" : "win", winningPicks });
  }
  const result = new Game(4, 1003, { reuse: true, ending: "exact" }).totals();
  assert.deepEqual(structuredClone(result), {
    totals: expectedRows,
    period: { start: 1, length: 5 },
    summary: "The first player loses at every multiple of 5.",
  });
});

test("a game without reuse has no period, and a total below 1 has no rows", () => {
  assert.equal(new Game(2, 4).totals().period, null);
  assert.deepEqual(new Game(2, -1).totals().totals, []);
});

test("more than a million totals throw a TooLargeError", () => {
  for (const total of [1_000_001, 2e9]) {
    assert.throws(() => new Game(3, total, { reuse: true }).totals(), TooLargeError);
  }
});

test("the rows count against the memory limit, and `needed` is their size", () => {
  for (const game of [
    { m: 4, total: 1_000_000, memory: 40e6 },
    { m: 1000, total: 2000, memory: 3e6 },
  ]) {
    const { errorName, needed } = runTotals(game);
    assert.equal(errorName, "TooLargeError");
    const { rowCount, heapGrowth } = runTotals({ ...game, memory: needed });
    assert.equal(rowCount, game.total);
    const ratio = heapGrowth / needed;
    assert.ok(ratio > 0.9 && ratio < 1.05, `${heapGrowth} bytes used, ${needed} estimated`);
  }
});

test("rows that exceed the JavaScript heap throw a TooLargeError instead of aborting", () => {
  const results = new Set();
  for (const mebibytes of [32, 96, 112, 128, 144, 160]) {
    const flag = `--max-old-space-size=${mebibytes}`;
    const { errorName, rowCount } = runTotals({ m: 4, total: 1_000_000 }, [flag]);
    results.add(errorName ?? rowCount);
  }
  assert.deepEqual([...results], ["TooLargeError", 1_000_000]);
});
