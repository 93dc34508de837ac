// Tests the entry point "caniwin/solver". Requires cases.tsv in the working directory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { ref } from "@vue/reactivity";
import { loadPositions, Position } from "caniwin/positions";
import { ENDINGS, Game, IllegalPickError, LEVELS, TooLargeError } from "caniwin/solver";

function parseList(text) {
  return text === "-" ? [] : text.split(",");
}

function parseIntegers(text) {
  return parseList(text).map(Number);
}

function parseDistance(text) {
  return Number(text) < 0 ? null : Number(text);
}

function parseRankedPick(text) {
  const [pick, outcome, distance] = text.split(":");
  return { pick: Number(pick), outcome, distance: parseDistance(distance) };
}

/** Parses a row of cases.tsv, the expected results that all language bindings share. */
function parseCase(row) {
  const [numbers, copies, total, ending, picks, outcome, distance, winningPicks, ranking, line] =
    row.split("\t");
  const rules = copies === "0" ? { reuse: true, ending } : { copies: Number(copies), ending };
  return {
    row,
    game: new Game(parseIntegers(numbers), Number(total), rules),
    picks: parseIntegers(picks),
    winningPicks: parseIntegers(winningPicks),
    analysis: {
      outcome,
      distance: parseDistance(distance),
      picks: parseList(ranking).map(parseRankedPick),
      line: parseIntegers(line),
    },
  };
}

const DATA_ROWS = readFileSync("cases.tsv", "utf8")
  .split("\n")
  .filter((row) => row !== "" && !row.startsWith("#"))
  .slice(1);
const CASES = DATA_ROWS.map(parseCase);

test("analyze, outcome, winningPicks and bestPick match the shared cases", () => {
  assert.ok(CASES.length > 100);
  for (const { row, game, picks, winningPicks, analysis } of CASES) {
    assert.deepEqual(game.analyze(picks), analysis, row);
    assert.equal(game.outcome(picks), analysis.outcome, row);
    assert.deepEqual(game.winningPicks(picks), winningPicks, row);
    assert.equal(game.bestPick(picks), analysis.picks[0]?.pick ?? null, row);
  }
});

test("state and reply match the shared cases", () => {
  for (const { row, game, picks, analysis } of CASES) {
    const legalPicks = analysis.picks.map(({ pick }) => pick).sort((left, right) => left - right);
    const isOver = legalPicks.length === 0;
    const state = game.state(picks);
    assert.deepEqual(state.picks, legalPicks, row);
    assert.equal(state.isOver, isOver, row);
    assert.equal(state.result, isOver ? analysis.outcome : null, row);

    for (const level of LEVELS) {
      const reply = game.reply(picks, { level });
      assert.ok(isOver ? reply === null : legalPicks.includes(reply), row);
    }
    if (!isOver && analysis.outcome === "win") {
      const perfectReply = game.reply(picks);
      const rankedReply = analysis.picks.find(({ pick }) => pick === perfectReply);
      assert.equal(rankedReply.outcome, "win", row);
      assert.equal(rankedReply.distance, analysis.distance, row);
    }
  }
});

test("the table of positions matches the shared cases that it covers", async () => {
  const table = await loadPositions();
  const coveredCases = CASES.filter(({ game }) => {
    const hasDistinctNumbers = new Set(game.numbers).size === game.numbers.length;
    const hasStandardRules = game.copies === 1 && !game.reuse && game.ending === "reach";
    return hasDistinctNumbers && hasStandardRules && game.numbers.at(-1) <= 20 && game.total > 0;
  });
  assert.ok(coveredCases.length > 5);
  for (const { row, game, picks, winningPicks, analysis } of coveredCases) {
    let position = new Position(game.numbers, game.total);
    for (const pick of picks) position = position.play(pick);
    assert.deepEqual(table.analyze(position), analysis, row);
    assert.deepEqual(table.winningPicks(position), winningPicks, row);
  }
});

test("ENDINGS and LEVELS list the valid names", () => {
  assert.deepEqual(Object.keys(ENDINGS), ["reach", "exact", "avoid"]);
  assert.equal(ENDINGS.avoid, "Reaching or passing the total loses.");
  assert.deepEqual(LEVELS, ["easy", "medium", "hard", "perfect"]);
});

test("state counts the free copies of each number", () => {
  assert.deepEqual(new Game([10, 2, 2], 9, { copies: 2, ending: "exact" }).state([2]), {
    cards: [
      { number: 2, copies: 3 },
      { number: 10, copies: 2 },
    ],
    picks: [2],
    remaining: 7,
    isOver: false,
    result: null,
  });
  assert.deepEqual(new Game(1, 5, { reuse: true }).state([1]).cards, [{ number: 1, copies: null }]);
});

test("a game is frozen, can be rebuilt from a clone, and works through a proxy", () => {
  const game = new Game(new Set([8, 1, 3]), 22, { reuse: true, ending: "exact" });
  const clone = structuredClone(game);
  assert.deepEqual(new Game(clone.numbers, clone.total, clone), game);
  assert.deepEqual(new Game([1, 3, 8], 22, clone), game);
  assert.ok(Object.isFrozen(game) && Object.isFrozen(game.numbers));
  assert.equal(ref(game).value.outcome(), game.outcome());
});

test("numbers and picks from another realm are accepted", () => {
  const game = new Game(runInNewContext("Int32Array.of(1, 2, 3, 4)"), 6);
  assert.deepEqual(game.analyze(runInNewContext("[1]")).line, [2, 3]);
});

test("reply is deterministic with a seed, and random without one", () => {
  const game = new Game(20, 100);
  const collectReplies = (seed) =>
    new Set(Array.from({ length: 30 }, () => game.reply([], { level: "easy", seed })));
  assert.equal(collectReplies(7).size, 1);
  assert.deepEqual(collectReplies(7n), collectReplies(7));
  assert.ok(collectReplies(undefined).size > 1);
});

test("mistakes returns the indices of the picks that gave up a win", () => {
  // The race to 100 is won by the player who reaches 1, 12, 23 and so on.
  assert.deepEqual(new Game(10, 100, { reuse: true }).mistakes([1, 7, 5, 10, 3, 2]), [2, 5]);
});

test("with reuse, the period gives the outcome of a very large total", () => {
  assert.equal(new Game(3, 2e9, { reuse: true }).outcome(), "loss");
});

test("a short game with many numbers is solved in little memory", () => {
  // After 499 the opponent cannot finish, and every reply leaves an amount that one pick reaches.
  const game = new Game(1000, 1500);
  const options = { memory: 32 * 2 ** 20 };
  assert.equal(game.outcome([], options), "win");
  assert.equal(game.analyze([], options).distance, 3);
});

test("alternating between two games solves each one once", () => {
  const games = [new Game(24, 140), new Game(23, 130)];
  const analyses = games.map((game) => game.analyze());
  const onProgress = () => assert.fail("a cached game was solved again");
  for (const [index, game] of games.entries()) {
    assert.deepEqual(game.analyze([], { onProgress }), analyses[index]);
  }
});

test("an illegal pick throws an IllegalPickError", () => {
  const game = new Game(6, 9, { ending: "exact" });
  for (const picks of [[7], [0], [2, 2], [6, 5], [6, 3, 1]]) {
    assert.throws(() => game.state(picks), IllegalPickError);
    assert.throws(() => game.analyze(picks), IllegalPickError);
  }
});

test("a game over the memory limit throws a TooLargeError with the required bytes", () => {
  const needsMoreThan = (bytes) => (error) =>
    error instanceof TooLargeError && error.needed > bytes;
  assert.throws(() => new Game(28, 200).analyze([], { memory: 1e6 }), needsMoreThan(1e6));
  assert.throws(() => new Game(40, 400).analyze(), needsMoreThan(2 ** 31));
  assert.throws(() => new Game(3, 2e9, { reuse: true }).analyze(), TooLargeError);
});

test("invalid rules and options throw an error that names the cause", () => {
  const game = new Game(6, 9);
  for (const [call, expectedError] of [
    [() => new Game(0, 5), /RangeError: m must be at least 1/],
    [() => new Game([], 5), /RangeError: .*empty/],
    [() => new Game([1.5], 5), /RangeError: .*numbers must be a 32-bit integer, got 1.5/],
    [() => new Game("5", 5), /TypeError: numbers must be a number, got string/],
    [() => new Game(5, 5, { copies: 0 }), /RangeError: .*copies/],
    [() => new Game(5, 5, { copies: 2, reuse: true }), /RangeError: .*copies.*reuse/],
    [() => new Game(5, 5, { reuse: "no" }), /TypeError: reuse must be a boolean/],
    [() => new Game(5, 5, { ending: "sudden" }), /RangeError: unknown ending/],
    [() => game.reply([], { level: "brutal" }), /RangeError: unknown level/],
    [() => game.reply([], { seed: -1 }), /RangeError: seed must be/],
    [() => game.reply([], { seed: 0.5 }), /RangeError: seed must be/],
    [() => game.reply([], { seed: "" }), /RangeError: seed must be/],
    [() => game.outcome([], { memory: Number.NaN }), /RangeError: memory must be/],
    [() => game.outcome([], { onProgress: 5 }), /TypeError: onProgress must be/],
  ]) {
    assert.throws(call, expectedError);
  }
});

test("onProgress receives reports, and can run another query", () => {
  let reportCount = 0;
  const onProgress = (done, total) => {
    reportCount++;
    assert.ok(done <= total);
    assert.equal(new Game(4, 6).bestPick(), 1);
  };
  new Game(24, 149).analyze([], { onProgress });
  assert.ok(reportCount > 0);
});

test("an exception from onProgress cancels the solve, and leaves the cache intact", () => {
  const game = new Game(24, 150);
  const analysis = game.analyze();
  const cancellation = new Error("cancelled");
  const onProgress = () => {
    throw cancellation;
  };
  assert.throws(() => new Game(24, 151).analyze([], { onProgress }), cancellation);
  // A cached game is not solved again, so `onProgress` is not called.
  assert.deepEqual(game.analyze([], { onProgress }), analysis);
});

test("rejected and cancelled queries leak no memory", () => {
  const onProgress = () => assert.fail("cancelled");
  const rssBefore = process.memoryUsage.rss();
  for (let iteration = 0; iteration < 300; iteration++) {
    assert.throws(() => new Game(5, 9).outcome([6]), IllegalPickError);
    assert.throws(() => new Game(26, 280).analyze([], { onProgress }), /cancelled/);
  }
  assert.ok(process.memoryUsage.rss() - rssBefore < 100e6);
});
