// Tests a table of distances against a minimax. Requires distances-20.ciw in the working directory.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadPositions, NotCoveredError, Position, Table } from "caniwin/positions";
import { getOutcomeCode, listSmallPositions, solvePosition } from "./minimax.mjs";

const table = new Table(readFileSync("distances-20.ciw"));

/** Lists every small position, and positions of 10 numbers up to 20 from a fixed random sequence. */
function listTestPositions() {
  const { pools, remaining } = listSmallPositions();
  let randomState = 464;
  const getRandomBelow = (bound) => {
    randomState = (randomState * 48271) % (2 ** 31 - 1);
    return randomState % bound;
  };
  for (let sample = 0; sample < 100; sample++) {
    const numbers = new Set();
    while (numbers.size < 10) numbers.add(1 + getRandomBelow(20));
    pools.push(toMask([...numbers]));
    remaining.push(21 + getRandomBelow(80));
  }
  return { pools, remaining };
}

function toMask(numbers) {
  return numbers.reduce((mask, number) => mask | (1 << (number - 1)), 0);
}

function listWinningPicks(analysis) {
  const winningPicks = analysis.picks.filter(({ outcome }) => outcome === "win");
  return winningPicks.map(({ pick }) => pick).sort((left, right) => left - right);
}

const { pools, remaining } = listTestPositions();
const expectedAnalyses = pools.map((mask, index) => solvePosition(mask, remaining[index]));

test("the table reports its kind, and is not part of the package", () => {
  assert.equal(table.kind, "distances");
  assert.equal(table.maxM, 20);
  const packagedTables = readdirSync("node_modules/caniwin").filter((name) =>
    name.endsWith(".ciw"),
  );
  assert.deepEqual(packagedTables, ["positions-20.ciw"]);
});

test("single-position queries match the minimax", () => {
  for (const [index, expected] of expectedAnalyses.entries()) {
    const position = Position.fromMask(pools[index], remaining[index]);
    const message = `pool ${position.pool}, remaining ${remaining[index]}`;
    assert.equal(table.probe(position), expected.outcome, message);
    assert.equal(table.probeDistance(position), expected.distance, message);
    assert.equal(table.bestPick(position), expected.picks[0]?.pick ?? null, message);
    assert.deepEqual(table.winningPicks(position), listWinningPicks(expected), message);
    assert.deepEqual(table.analyze(position), expected, message);
  }
});

test("labelPositions and probeMany match the minimax", () => {
  const expected = {
    outcome: Int8Array.from(expectedAnalyses, getOutcomeCode),
    distance: Int8Array.from(expectedAnalyses, ({ distance }) => distance ?? -1),
    bestPick: Int8Array.from(expectedAnalyses, ({ picks }) => picks[0]?.pick ?? 0),
    winningPicks: BigUint64Array.from(expectedAnalyses, (analysis) =>
      BigInt(toMask(listWinningPicks(analysis))),
    ),
  };
  assert.deepEqual(table.labelPositions(pools, remaining), expected);
  const typedColumns = [BigUint64Array.from(pools, BigInt), Int32Array.from(remaining)];
  assert.deepEqual(table.labelPositions(...typedColumns), expected);
  assert.deepEqual(table.probeMany(pools, remaining), expected.outcome);
});

test("labelPositions handles no rows, and a trivial position beyond the table", () => {
  assert.equal(table.labelPositions([], []).outcome.length, 0);
  assert.deepEqual(table.labelPositions([(1n << 63n) | 1n], [64]), {
    outcome: Int8Array.of(1),
    distance: Int8Array.of(1),
    bestPick: Int8Array.of(64),
    winningPicks: BigUint64Array.of(1n << 63n),
  });
});

test("labelPositions reports the index of an invalid row", () => {
  assert.throws(
    () => table.labelPositions(pools.with(9000, 2 ** 21 - 1), remaining.with(9000, 100)),
    /NotCoveredError: at index 9000: m = 21/,
  );
  assert.throws(() => table.labelPositions(pools.with(9000, -1), remaining), /at index 9000: pool/);
  assert.throws(() => table.labelPositions([1, 2], [1]), /differ in length: 2 and 1/);
});

test("a table of positions has no distances", async () => {
  const positionsTable = await loadPositions();
  assert.throws(() => positionsTable.probeDistance(Position.after(4, 6)), NotCoveredError);
  assert.throws(() => positionsTable.labelPositions([0b1111], [6]), NotCoveredError);
});
