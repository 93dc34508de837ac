// Benchmarks the installed npm package. Each output line has five tab-separated fields: the name of
// the row, the target ratio, the name of the baseline, our times and the baseline's times. Times are
// in seconds per operation, separated by spaces.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { canIWin } from "caniwin";
import { loadPositions, loadTable, Position } from "caniwin/positions";
import { Game } from "caniwin/solver";

const RUN_COUNT = 15;
const QUERY_COUNT = 1 << 20;

/** Evicts every cached game, which would otherwise answer each run after the first. */
function clearSolverCache() {
  // A query shrinks the cache to its memory limit. One pick wins this game, so it needs no memory.
  new Game(1, 1).analyze([], { memory: 0 });
}

/**
 * @param {() => unknown} run
 * @param {number} operationCount
 */
function measureSecondsPerOperation(run, operationCount) {
  clearSolverCache();
  const start = performance.now();
  run();
  return (performance.now() - start) / 1000 / operationCount;
}

/**
 * Times `run` and `baseline.run` alternately, and prints one row.
 * @param {string} name
 * @param {number} operationCount The number of operations in one call of `run`.
 * @param {() => unknown} run
 * @param {{ name: string, run: () => unknown, target?: number }} [baseline]
 */
function printRow(name, operationCount, run, baseline) {
  const times = [];
  const baselineTimes = [];
  for (let iteration = 0; iteration < RUN_COUNT; iteration++) {
    times.push(measureSecondsPerOperation(run, operationCount));
    if (baseline) baselineTimes.push(measureSecondsPerOperation(baseline.run, operationCount));
  }
  const fields = [
    `JavaScript ${name}`,
    baseline?.target,
    baseline?.name,
    times.join(" "),
    baselineTimes.join(" "),
  ];
  console.log(fields.join("\t"));
}

/** @param {number} bound */
function getRandomBelow(bound) {
  return Math.floor(Math.random() * bound);
}

const table = await loadPositions();
execFileSync(process.env.CANIWIN, [
  "generate",
  "distances",
  "--max",
  "20",
  "--out",
  "distances.ciw",
]);
const distanceTable = await loadTable(pathToFileURL("distances.ciw"));

// Openings.

const mValues = Int32Array.from({ length: QUERY_COUNT }, () => 1 + getRandomBelow(20));
const totals = Int32Array.from({ length: QUERY_COUNT }, () => getRandomBelow(301));
// Filled from the table, so that `canIWin` is not called before it is timed.
const plainArray = Array.from({ length: 21 }, (_, m) =>
  Array.from({ length: 301 }, (_, total) => m > 0 && table.canIWin(m, total)),
);

// Two separate loops, so that the engine can inline the lookup of each.
function countWinsWithPackage() {
  let winCount = 0;
  for (let index = 0; index < QUERY_COUNT; index++) {
    winCount += +canIWin(mValues[index], totals[index]);
  }
  return winCount;
}

function countWinsWithArray() {
  let winCount = 0;
  for (let index = 0; index < QUERY_COUNT; index++) {
    winCount += +plainArray[mValues[index]][totals[index]];
  }
  return winCount;
}

printRow("`canIWin`, with no cache", QUERY_COUNT, countWinsWithPackage, {
  name: "plain array",
  run: countWinsWithArray,
  target: 1.5,
});

// Positions.

const NUMBERS = Array.from({ length: 20 }, (_, index) => index + 1);

/** @param {number} mask */
function listNumbers(mask) {
  return NUMBERS.filter((number) => mask & (1 << (number - 1)));
}

const masks = Uint32Array.from({ length: QUERY_COUNT }, () => 1 + getRandomBelow(2 ** 20 - 1));
const remaining = Int32Array.from(masks, (mask) => {
  const poolSum = listNumbers(mask).reduce((sum, number) => sum + number);
  return 1 + getRandomBelow(poolSum);
});
const pools = Array.from(masks.subarray(0, 1 << 16), listNumbers);
const positions = pools.map((pool, index) => new Position(pool, remaining[index]));

const probeEach = () => positions.map((position) => table.probe(position));
const findWinningPicks = () => positions.map((position) => table.winningPicks(position));

printRow("position at m = 20, built and probed", pools.length, () =>
  pools.map((pool, index) => table.probe(new Position(pool, remaining[index]))),
);
printRow("`probe` at m = 20", positions.length, probeEach);
printRow("`probeMany` at m = 20, a position", QUERY_COUNT, () => table.probeMany(masks, remaining));
printRow("`winningPicks` at m = 20", positions.length, findWinningPicks);

// Distances.

printRow(
  "`probeDistance` at m = 20",
  positions.length,
  () => positions.map((position) => distanceTable.probeDistance(position)),
  { name: "`probe`", run: probeEach, target: 1.5 },
);
printRow(
  "`bestPick` by lookup at m = 20",
  positions.length,
  () => positions.map((position) => distanceTable.bestPick(position)),
  { name: "`winningPicks`", run: findWinningPicks, target: 2.5 },
);

const LABEL_COUNT = 1 << 13;
printRow(
  "`labelPositions` at m = 20, a position",
  LABEL_COUNT,
  () =>
    distanceTable.labelPositions(
      masks.subarray(0, LABEL_COUNT),
      remaining.subarray(0, LABEL_COUNT),
    ),
  {
    name: "`analyze` on positions",
    run: () => positions.slice(0, LABEL_COUNT).map((position) => table.analyze(position)),
  },
);

// The solver.

const games = Array.from({ length: 210 }, (_, index) => new Game(20, index + 1));
const analyzeEach = () => games.map((game) => game.analyze());
const replyToEach = () => games.map((game) => game.reply([], { seed: 1 }));
printRow("analysis at m = 20, mean", games.length, analyzeEach, {
  name: "search of the table",
  run: () => games.map(({ total }) => table.analyzeGame(20, total)),
});
printRow("opponent at m = 20, mean", games.length, replyToEach, {
  name: "analysis",
  run: analyzeEach,
});
printRow("outcome of m = 1000, total 2500", 1, () => new Game(1000, 2500).outcome());
