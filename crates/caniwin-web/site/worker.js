// Runs the solver in a Web Worker, so that the page stays responsive.
import { TooLargeError } from "caniwin/solver";
import { createGame, getRulesKey } from "./rules.js";

/** @import { Game, Level, Options } from "caniwin/solver" */
/** @import { Rules } from "./rules.js" */

/**
 * @typedef {{ rules: Rules, picks: number[], level?: Level }} Query
 * @typedef {{ id: number, method: Method, query: Query, memoryLimit?: number }} SolverRequest
 * @typedef {keyof typeof METHODS} Method
 *
 * @typedef {{ kind: "memory", requiredBytes?: number } | { kind: "limit" | "error" }} Failure
 *   "limit" is a game that no amount of memory would solve.
 * @typedef {{ progress: number }
 *   | { id: number, result: unknown }
 *   | { id: number, failure: Failure }} SolverResponse
 *
 * @typedef {object} Blunder A pick that turned a win into a loss.
 * @property {number} turn
 * @property {number[]} [winningPicks] Only for the last `MAX_EXPLAINED_BLUNDERS` blunders.
 */

/** With reuse, a best line can have a million picks. */
const MAX_BEST_LINE_LENGTH = 40;
const MAX_EXPLAINED_BLUNDERS = 4;

export const METHODS = {
  /** @param {Game} game @param {Query} query @param {Options} options */
  analyze(game, { picks }, options) {
    const analysis = game.analyze(picks, options);
    return { ...analysis, line: analysis.line.slice(0, MAX_BEST_LINE_LENGTH) };
  },

  /** @param {Game} game @param {Query} query @param {Options} options */
  findBestPick(game, { picks }, options) {
    return game.bestPick(picks, options);
  },

  /** @param {Game} game @param {Query} query @param {Options} options */
  chooseReply(game, { picks, level }, options) {
    return game.reply(picks, { ...options, level });
  },

  /** @param {Game} game @param {Query} query @param {Options} options @returns {Blunder[]} */
  findBlunders(game, { picks }, options) {
    const turns = game.mistakes(picks, options);
    return turns.map((turn, index) => {
      if (index < turns.length - MAX_EXPLAINED_BLUNDERS) return { turn };
      return { turn, winningPicks: game.winningPicks(picks.slice(0, turn), options) };
    });
  },

  /** @param {Game} game @param {Query} _query @param {Options} options */
  solveOpening(game, _query, options) {
    const outcome = game.outcome([], options);
    const winningPicks = outcome === "win" ? game.winningPicks([], options) : [];
    return { total: game.total, outcome, winningPicks };
  },

  /** @param {Game} game @param {Query} _query @param {Options} options */
  solveTotals(game, _query, options) {
    return game.totals(options);
  },
};

/**
 * The library may drop its cache once no `Game` that used it is alive.
 * @type {{ key: string, game: Game } | undefined}
 */
let cachedGame;

/** @param {Rules} rules */
function getGame(rules) {
  const key = getRulesKey(rules);
  if (cachedGame?.key !== key) cachedGame = { key, game: createGame(rules) };
  return cachedGame.game;
}

/** @param {SolverResponse} response */
function sendResponse(response) {
  postMessage(response);
}

/**
 * Returns a progress callback that sends one response for each whole percent.
 * @returns {Options["onProgress"]}
 */
function createProgressReporter() {
  let reportedPercent = 0;
  return (done, total) => {
    const percent = Math.floor((100 * done) / total);
    if (percent > reportedPercent) {
      reportedPercent = percent;
      sendResponse({ progress: percent / 100 });
    }
  };
}

/**
 * @param {unknown} error
 * @returns {Failure}
 */
function classifyError(error) {
  if (error instanceof TooLargeError) {
    return error.needed ? { kind: "memory", requiredBytes: error.needed } : { kind: "limit" };
  }
  // WebAssembly traps when a small allocation fails.
  if (error instanceof WebAssembly.RuntimeError) return { kind: "memory" };
  console.error(error);
  return { kind: "error" };
}

/** @param {MessageEvent<SolverRequest>} event */
self.onmessage = ({ data: { id, method, query, memoryLimit } }) => {
  const options = { onProgress: createProgressReporter(), memory: memoryLimit };
  try {
    sendResponse({ id, result: METHODS[method](getGame(query.rules), query, options) });
  } catch (error) {
    sendResponse({ id, failure: classifyError(error) });
  }
};
