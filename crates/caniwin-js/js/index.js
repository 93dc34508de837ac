// The entry point "caniwin": openings, read from bitmasks that the packager generates from the
// Rust library's table.
import { checkInt32 } from "./arguments.js";
import { NotCoveredError } from "./errors.js";
import { DRAW_MASKS, OPENINGS_MAX_M, POSITIONS_MAX_M, WIN_MASKS } from "./openings.js";

export { NotCoveredError };

/** @typedef {"win" | "loss" | "draw"} Outcome The result of perfect play, for the player to move. */

// JavaScript engines inline a module's own constants into optimised code, but not imported ones.
const winMasks = new Int32Array(WIN_MASKS);
const maxM = OPENINGS_MAX_M;
const totalCount = winMasks.length;

/** The largest m covered by `canIWin`, and by the table that `loadPositions` loads. */
export const coverage = Object.freeze({ openings: OPENINGS_MAX_M, positions: POSITIONS_MAX_M });

/**
 * Returns whether the first player can force a win with the numbers 1 to `m`, for `m` up to 32.
 * @param {number} m
 * @param {number} total
 */
export function canIWin(m, total) {
  if (!isInTable(m, total)) return getClosedFormOutcome(m, total) === "win";
  return ((winMasks[total] >> (m - 1)) & 1) === 1;
}

/**
 * Returns the first player's outcome with the numbers 1 to `m`. A `total` of 0 or less is a win.
 * @param {number} m
 * @param {number} total
 * @returns {Outcome}
 */
export function probeOpening(m, total) {
  if (!isInTable(m, total)) return getClosedFormOutcome(m, total);
  if (canIWin(m, total)) return "win";
  return (DRAW_MASKS[total] >> (m - 1)) & 1 ? "draw" : "loss";
}

/**
 * Returns whether `m` and `total` are integers within the bounds of the masks. `>>> 0` converts a
 * negative value to a large one, so each comparison checks both bounds.
 * @type {(m: number, total: number) => boolean}
 */
const isInTable = (m, total) =>
  typeof m === "number" &&
  typeof total === "number" &&
  (m | 0) === m &&
  (total | 0) === total &&
  (m - 1) >>> 0 < maxM &&
  total >>> 0 < totalCount;

/**
 * Returns the outcome if a formula gives it for every `m`, and throws otherwise. A test compares
 * the results and the error messages with the Rust library's.
 * @param {number} m
 * @param {number} total
 * @returns {Outcome}
 */
function getClosedFormOutcome(m, total) {
  checkInt32(m, "m");
  checkInt32(total, "total");
  if (m < 1) throw new RangeError(`m must be at least 1, but it is ${m}`);
  const poolSum = (m * (m + 1)) / 2;
  if (total <= m) return "win";
  if (total > poolSum) return "draw";
  // The second player answers each pick n with m + 1 - n.
  if (total === m + 1 || (m % 2 === 0 && total % (m + 1) === 0)) return "loss";
  // Every number gets picked, so the parity of m decides.
  if (total === poolSum) return m % 2 === 1 ? "win" : "loss";
  throw new NotCoveredError(
    `m = ${m} is beyond the table, which covers openings up to m = ${maxM}`,
  );
}
