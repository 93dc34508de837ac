// Tests `Table` and `Position`. Requires cases.txt and positions-21.ciw in the working directory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { reactive, ref } from "@vue/reactivity";
import { canIWin } from "caniwin";
import {
  IllegalPickError,
  loadPositions,
  loadTable,
  NotCoveredError,
  Position,
  Table,
  TableError,
} from "caniwin/positions";
import { getOutcomeCode, listSmallPositions, solvePosition } from "./minimax.mjs";

const TABLE_URL = new URL("./positions-21.ciw", import.meta.url);

test("loadPositions returns the same table on every call", async () => {
  assert.equal(await loadPositions(), await loadPositions());
});

test("bestPick follows the best line of the analysis to the end of the game", async () => {
  const table = await loadPositions();
  let position = Position.after(4, 6);
  const analysis = table.analyze(position);
  assert.deepEqual(analysis, solvePosition(0b1111, 6));
  assert.deepEqual(table.analyzeGame(4, 6), analysis);
  assert.deepEqual(table.winningPicks(position), [1]);
  assert.equal(table.soundPick(position), 1);
  for (const pick of analysis.line) {
    assert.equal(position.isOver, false);
    assert.equal(table.bestPick(position), pick);
    position = position.play(pick);
  }
  assert.deepEqual(position, new Position(new Set([4]), -5));
  assert.equal(position.isOver, true);
  assert.equal(table.probe(position), "loss");
  assert.equal(table.bestPick(position), null);
  assert.equal(table.soundPick(position), null);
});

test("analyzeGame reports a draw without a distance, and a total of 0 as a win", async () => {
  const table = await loadPositions();
  assert.equal(table.analyzeGame(2, 9).distance, null);
  assert.equal(table.analyzeGame(2, 0).outcome, "win");
});

test("pools use both halves of the 64-bit mask", async () => {
  const table = await loadPositions();
  assert.deepEqual(table.winningPicks(new Position([32, 33, 64], 5)), [32, 33, 64]);
  assert.deepEqual(Position.fromPool([64, 1, 33, 32], 9).play(1).pool, [32, 33, 64]);
});

test("fromMask accepts a number or a bigint, and rejects an invalid mask", () => {
  assert.deepEqual(Position.fromMask(0b10110, 7), new Position([2, 3, 5], 7));
  assert.deepEqual(Position.fromMask(2 ** 52 + 2 ** 31, 7).pool, [32, 53]);
  assert.deepEqual(Position.fromMask((1n << 63n) | 1n, 7).pool, [1, 64]);
  for (const mask of [-1, 1.5, 2 ** 53, Number.NaN, -1n, 1n << 64n]) {
    assert.throws(() => Position.fromMask(mask, 7), /RangeError: mask must be/);
  }
  assert.throws(() => Position.fromMask("22", 7), /TypeError: mask must be/);
});

test("an argument that is not a 32-bit integer throws an error that names it", async () => {
  const table = await loadPositions();
  for (const value of [1.5, Number.NaN, Infinity, 2 ** 32 + 5, -(2 ** 31) - 1, "5", null, 5n]) {
    const name = typeof value === "number" ? "RangeError" : "TypeError";
    assert.throws(() => canIWin(value, 1), { name, message: /^m must be/ });
    assert.throws(() => canIWin(5, value), { name, message: /^total must be/ });
    assert.throws(() => new Position([value], 1), { name, message: /pool must be/ });
    assert.throws(() => table.analyzeGame(9, 20, [value]), { name, message: /picks must be/ });
  }
});

test("illegal picks and invalid pools are rejected", () => {
  assert.throws(() => Position.after(5, 9).play(6), IllegalPickError);
  assert.throws(() => Position.after(5, 9, [2, 2]), /pick 2 .*already/);
  assert.throws(() => Position.after(5, 9).play(0), /1 to 64/);
  assert.throws(() => new Position([3, 40, 3], 5), /3 is repeated/);
  assert.throws(() => Position.fromPool([40, 40], 5), /40 is repeated/);
  for (const number of [0, -31, 65]) assert.throws(() => new Position([number], 5), /out of range/);
});

test("a generated table covers positions that the package's table does not", async () => {
  const packagedTable = await loadPositions();
  assert.throws(() => packagedTable.probe(Position.after(21, 100)), NotCoveredError);
  for (const table of [new Table(readFileSync(TABLE_URL)), await loadTable(TABLE_URL)]) {
    assert.equal(table.kind, "positions");
    assert.equal(table.maxM, 21);
    assert.equal(table.canIWin(21, 22), false);
    assert.deepEqual(table.analyzeGame(21, 22).line, [1, 21]);
  }
});

test("invalid table bytes throw a TableError with the cause", () => {
  const validBytes = readFileSync(TABLE_URL);
  for (const [bytes, message] of [
    [new Uint8Array(), /empty/],
    [readFileSync("cases.txt"), /not a caniwin table/],
    [validBytes.subarray(0, 20), /truncated/],
    [validBytes.subarray(0, -1), /truncated/],
    [validBytes.with(9999, validBytes[9999] ^ 1), /checksum/],
    [Buffer.concat([validBytes, Buffer.alloc(1_000_000)]), /1000000/],
  ]) {
    assert.throws(() => new Table(bytes), TableError);
    assert.throws(() => new Table(bytes), { message });
  }
  assert.throws(() => new Table("positions-21.ciw"), TypeError);
  assert.throws(() => new Table(new Uint16Array(100)), TypeError);
});

test("loadTable reports progress on a file, and stops when it is aborted", async () => {
  const { length } = readFileSync(TABLE_URL);
  const reports = [];
  await loadTable(TABLE_URL, { onProgress: (...report) => reports.push(report) });
  assert.ok(reports[0][0] < length);
  assert.equal(reports[0][1], length);
  assert.deepEqual(reports.at(-1), [length, length]);

  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await assert.rejects(loadTable(TABLE_URL, options), { name: "AbortError" });
  await assert.rejects(loadTable(new URL("./missing.ciw", TABLE_URL)), { code: "ENOENT" });
});

test("probeMany matches the minimax for every type of array", async () => {
  const table = await loadPositions();
  const { pools, remaining } = listSmallPositions();
  const expected = Int8Array.from(pools, (mask, index) =>
    getOutcomeCode(solvePosition(mask, remaining[index])),
  );
  for (const columns of [
    [pools, remaining],
    [Uint32Array.from(pools), Int32Array.from(remaining)],
    [Float64Array.from(pools), Int8Array.from(remaining)],
    [BigUint64Array.from(pools, BigInt), BigInt64Array.from(remaining, BigInt)],
    [BigInt64Array.from(pools, BigInt), remaining],
  ]) {
    assert.deepEqual(table.probeMany(...columns), expected);
  }
  assert.deepEqual(table.probeMany([], []), new Int8Array());
  assert.deepEqual(table.probeMany([2 ** 40, 1n << 63n], [41, 65]), Int8Array.of(1, 0));
});

test("probeMany reports the index of an invalid row", async () => {
  const table = await loadPositions();
  const { pools, remaining } = listSmallPositions();
  for (const mask of [-1, 1.5, 2 ** 53, -1n, 1n << 64n, "3", null]) {
    assert.throws(() => table.probeMany(pools.with(9000, mask), remaining), /at index 9000: pool/);
  }
  for (const amount of [1.5, 2 ** 31, 1n << 31n, "3", undefined]) {
    assert.throws(
      () => table.probeMany(pools, remaining.with(9000, amount)),
      /at index 9000: remaining/,
    );
  }
  assert.throws(
    () => table.probeMany(pools.with(9000, 2 ** 21 - 1), remaining.with(9000, 100)),
    /NotCoveredError: at index 9000: m = 21/,
  );
  assert.throws(() => table.probeMany([1, 2], [1]), /differ in length: 2 and 1/);
  assert.throws(() => table.probeMany(1, 1), TypeError);
});

test("arrays from another realm are accepted", () => {
  const bytes = runInNewContext("new Uint8Array(source)", { source: readFileSync(TABLE_URL) });
  assert.ok(!(bytes instanceof Uint8Array));
  assert.equal(new Table(bytes.buffer).maxM, 21);
  const table = new Table(bytes);
  for (const source of [
    "[BigUint64Array.of(22n, 22n, 22n), Int32Array.of(7, 9, 11)]",
    "[[22, 22, 22], [7, 9, 11]]",
  ]) {
    assert.deepEqual(table.probeMany(...runInNewContext(source)), Int8Array.of(-1, 1, 0));
  }
  assert.deepEqual(table.analyzeGame(4, 6, runInNewContext("[1]")).line, [2, 3]);
  assert.deepEqual(new Position(runInNewContext("Int32Array.of(3, 2)"), 4).pool, [2, 3]);
});

test("tables and positions work through proxies, and positions as plain copies", async () => {
  const table = await loadPositions();
  const position = Position.after(4, 6);
  assert.equal(ref(table).value.bestPick(ref(position).value), 1);
  assert.equal(new Proxy(table, {}).bestPick(new Proxy(position, {})), 1);
  assert.equal(table.bestPick(reactive(structuredClone(position))), 1);
  assert.equal(new Proxy(position, {}).play(1).remaining, 5);
});

test("a freed table throws, and loadPositions replaces it", async () => {
  const table = await loadPositions();
  ref(table).value.free();
  table.free();
  assert.throws(() => table.canIWin(4, 6), /has been freed/);
  assert.equal((await loadPositions()).canIWin(4, 6), true);
});

test("a using declaration frees the table at the end of its scope", async () => {
  const table = await loadTable(TABLE_URL);
  {
    using scopedTable = table;
    assert.equal(scopedTable.isFreed, false);
  }
  assert.equal(table.isFreed, true);
});
