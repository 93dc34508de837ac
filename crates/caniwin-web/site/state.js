// The state of the page, and pure functions on its picks. A turn is an index into `picks`.

/** @import { Level } from "caniwin/solver" */
/** @import { Rules } from "./rules.js" */

/**
 * @typedef {object} PickHistory
 * @property {number[]} picks
 * @property {string} pickers One `Picker` code for each pick.
 *
 * @typedef {object} Settings
 * @property {string} userSide One of `USER_SIDES`.
 * @property {Level} level
 * @property {boolean} showHints
 * @property {number} mapRowCount One of `MAP_ROW_COUNTS`.
 *
 * @typedef {{ rules: Rules } & PickHistory & Settings} State
 */

export const USER_SIDES = ["first", "second", "both"];
export const MAP_ROW_COUNTS = [10, 20, 32];

/** Who made a pick. The codes are those of the link field `by`. */
export const Picker = Object.freeze({ USER: "y", COMPUTER: "c", USER_AS_BOTH_SIDES: "b" });

/** @param {number} turn */
export function getSide(turn) {
  return turn % 2 === 0 ? "first" : "second";
}

/**
 * Returns the `Picker` code for `turn` when the user plays `userSide`.
 * @param {string} userSide
 * @param {number} turn
 */
export function getPicker(userSide, turn) {
  if (userSide === "both") return Picker.USER_AS_BOTH_SIDES;
  return userSide === getSide(turn) ? Picker.USER : Picker.COMPUTER;
}

/**
 * @param {State} state
 * @param {number} [turn] The next turn, by default.
 */
export function isUserTurn(state, turn = state.picks.length) {
  return getPicker(state.userSide, turn) !== Picker.COMPUTER;
}

/** @param {number[]} picks */
export function sumPicks(picks) {
  return picks.reduce((sum, pick) => sum + pick, 0);
}

/**
 * @param {State} state
 * @param {number} pick
 * @returns {PickHistory}
 */
export function appendPick({ picks, pickers, userSide }, pick) {
  return { picks: [...picks, pick], pickers: pickers + getPicker(userSide, picks.length) };
}

/**
 * @param {PickHistory} history
 * @param {number} pickCount
 * @returns {PickHistory}
 */
export function truncatePicks({ picks, pickers }, pickCount) {
  return { picks: picks.slice(0, pickCount), pickers: pickers.slice(0, pickCount) };
}

/**
 * Returns whether `history` starts with the picks of `prefix`, made by the same pickers.
 * @param {PickHistory} history
 * @param {PickHistory} prefix
 */
export function startsWithPicks(history, prefix) {
  return (
    history.pickers.startsWith(prefix.pickers) &&
    prefix.picks.every((pick, turn) => pick === history.picks[turn])
  );
}
