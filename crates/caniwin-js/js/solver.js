// The entry point "caniwin/solver": any game of the family, solved on demand and synchronously.
import { checkInt32, toInt32Array } from "./arguments.js";
import { decodeAnalysis, decodeOutcome, FieldReader } from "./decode.js";
import { createWasmGame, runQuery } from "./query.js";
import { withInstance } from "./solver-instance.js";
import { decodeTotals } from "./totals.js";

export { IllegalPickError, TooLargeError } from "./errors.js";

/** @typedef {import("./index.js").Outcome} Outcome */
/** @typedef {import("./decode.js").Analysis} Analysis */
/** @typedef {import("./decode.js").RankedPick} RankedPick */
/** @typedef {import("./totals.js").Totals} Totals */
/** @typedef {"reach" | "exact" | "avoid"} Ending */
/** @typedef {"easy" | "medium" | "hard" | "perfect"} Level */

/**
 * @typedef {object} State
 * @property {{ number: number, copies: number | null }[]} cards Each number with its count of free copies, which is null with reuse.
 * @property {number[]} picks The legal picks, in ascending order.
 * @property {number} remaining The total minus the sum of the picks; 0 once the total is reached.
 * @property {boolean} isOver
 * @property {Outcome | null} result The outcome for the player who would move next; null until the game is over.
 */

/**
 * @typedef {object} Options
 * @property {(done: number, total: number) => void} [onProgress] Called during a long solve. Throwing from it cancels the solve.
 * @property {number} [memory] The memory limit, in bytes.
 */

/** Maps the name of each ending to a sentence that states its rule. */
export const ENDINGS = Object.freeze(
  withInstance((wasm) => {
    const entries = wasm.list_endings().map((name) => [name, wasm.describe_ending(name)]);
    return /** @type {Record<Ending, string>} */ (Object.fromEntries(entries));
  }),
);

/** The levels of the computer opponent, from weakest to strongest. */
export const LEVELS = Object.freeze(
  withInstance((wasm) => /** @type {Level[]} */ (wasm.list_levels())),
);

/** The rules of a game. Each method's `picks` are the picks made so far, in order of play. */
export class Game {
  /**
   * @param {number | Iterable<number>} numbers m for the numbers 1 to m, or a list in which each duplicate adds a copy.
   * @param {number} total
   * @param {object} [rules]
   * @param {number} [rules.copies] The count of copies of each number.
   * @param {boolean} [rules.reuse] Whether a number can be picked any number of times.
   * @param {Ending} [rules.ending]
   */
  constructor(numbers, total, { copies = 1, reuse = false, ending = "reach" } = {}) {
    if (typeof reuse !== "boolean") {
      throw new TypeError(`reuse must be a boolean, got ${typeof reuse}`);
    }
    /** @readonly @type {number | readonly number[]} */
    this.numbers =
      typeof numbers === "object"
        ? Object.freeze([...toInt32Array(numbers, "numbers").sort()])
        : checkInt32(numbers, "numbers");
    /** @readonly */
    this.total = checkInt32(total, "total");
    /** @readonly */
    this.copies = checkInt32(copies, "copies");
    /** @readonly */
    this.reuse = reuse;
    /** @readonly @type {Ending} */
    this.ending = ending;
    Object.freeze(this);
    // Rust validates the rules.
    withInstance((wasm) => createWasmGame(wasm, this).free());
  }

  /**
   * Returns the state of the game after `picks`, without solving it.
   * @param {Iterable<number>} [picks]
   * @returns {State}
   */
  state(picks = []) {
    return decodeState(runQuery(this, picks, {}, (query) => query.state()));
  }

  /**
   * Returns the outcome for the player to move.
   * @param {Iterable<number>} [picks]
   * @param {Options} [options]
   */
  outcome(picks = [], options = {}) {
    return decodeOutcome(runQuery(this, picks, options, (query) => query.outcome()));
  }

  /**
   * Returns the picks that keep a forced win, in ascending order.
   * @param {Iterable<number>} [picks]
   * @param {Options} [options]
   */
  winningPicks(picks = [], options = {}) {
    return [...runQuery(this, picks, options, (query) => query.winning_picks())];
  }

  /**
   * Returns the pick that `analyze` ranks first, or null if the game is over.
   * @param {Iterable<number>} [picks]
   * @param {Options} [options]
   */
  bestPick(picks = [], options = {}) {
    return runQuery(this, picks, options, (query) => query.best_pick()) ?? null;
  }

  /**
   * Returns the outcome and distance of every legal pick, and the best line.
   * @param {Iterable<number>} [picks]
   * @param {Options} [options]
   */
  analyze(picks = [], options = {}) {
    return decodeAnalysis(runQuery(this, picks, options, (query) => query.analyze()));
  }

  /**
   * Returns the computer opponent's pick, or null if the game is over. `seed` makes it deterministic.
   * @param {Iterable<number>} [picks]
   * @param {Options & { level?: Level, seed?: number | bigint }} [options]
   */
  reply(picks = [], options = {}) {
    const { level = "perfect", seed = Math.floor(Math.random() * 2 ** 53) } = options;
    const isInteger = typeof seed === "bigint" || Number.isInteger(seed);
    if (!isInteger || seed < 0 || seed >= 2 ** 64) {
      throw new RangeError(`seed must be an integer from 0 to 2^64 - 1, got ${seed}`);
    }
    const pick = runQuery(this, picks, options, (query) =>
      query.reply(String(level), BigInt(seed)),
    );
    return pick ?? null;
  }

  /**
   * Returns the indices in `picks` of the picks that gave up a forced win.
   * @param {Iterable<number>} [picks]
   * @param {Options} [options]
   */
  mistakes(picks = [], options = {}) {
    return [...runQuery(this, picks, options, (query) => query.mistakes())];
  }

  /**
   * Returns the first player's outcome and winning picks for every total from 1 to `this.total`.
   * The returned objects count against `options.memory`.
   * @param {Options} [options]
   */
  totals(options = {}) {
    return runQuery(this, [], options, (query) => decodeTotals(query.totals()));
  }
}

/**
 * @param {Int32Array} fields The result of `Query::state` in src/solver.rs.
 * @returns {State}
 */
function decodeState(fields) {
  const reader = new FieldReader(fields);
  const cards = reader.readList(() => {
    const number = reader.readInteger();
    const copies = reader.readInteger();
    return { number, copies: copies < 0 ? null : copies };
  });
  const picks = reader.readIntegers();
  const remaining = reader.readInteger();
  const isOver = reader.readInteger() === 1;
  const result = isOver ? decodeOutcome(reader.readInteger()) : null;
  return { cards, picks, remaining, isOver, result };
}
