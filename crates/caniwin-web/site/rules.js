// A game's rules, and the queries on them that need no solving.
import { coverage, NotCoveredError, probeOpening } from "caniwin";
import { Game } from "caniwin/solver";

/** @import { Ending } from "caniwin/solver" */

/**
 * @typedef {object} Rules
 * @property {number | number[]} numbers m for 1 to m, or else a sorted list.
 * @property {number} total
 * @property {number} copies
 * @property {boolean} reuse
 * @property {Ending} ending
 *
 * @typedef {{ m: number, total: number }} Opening A game under LeetCode's rules.
 */

/** The options of LeetCode's game. @type {Omit<Rules, "numbers" | "total">} */
export const DEFAULT_OPTIONS = { copies: 1, reuse: false, ending: "reach" };

/** @param {Rules} rules */
export function createGame({ numbers, total, copies, reuse, ending }) {
  return new Game(numbers, total, { copies, reuse, ending });
}

/**
 * Returns a string that is equal for equal rules.
 * @param {Rules} rules
 */
export function getRulesKey({ numbers, total, copies, reuse, ending }) {
  return JSON.stringify([numbers, total, copies, reuse, ending]);
}

/**
 * @param {Rules} first
 * @param {Rules} second
 */
export function isSameGame(first, second) {
  return getRulesKey(first) === getRulesKey(second);
}

/**
 * @param {Opening} opening
 * @returns {Rules}
 */
export function convertToRules({ m, total }) {
  return { ...DEFAULT_OPTIONS, numbers: m, total };
}

/**
 * Returns `undefined` unless `rules` are LeetCode's.
 * @param {Rules} rules
 * @returns {Opening | undefined}
 */
function convertToOpening(rules) {
  if (Array.isArray(rules.numbers)) return undefined;
  const opening = { m: rules.numbers, total: rules.total };
  return isSameGame(rules, convertToRules(opening)) ? opening : undefined;
}

/**
 * Returns the map's cell for `rules`, or `undefined` if the map has no row for them.
 * @param {Rules} rules
 */
export function findMapCell(rules) {
  const opening = convertToOpening(rules);
  return opening && opening.m <= coverage.openings ? opening : undefined;
}

/**
 * Returns the first player's outcome, or `undefined` if the table of openings does not have it.
 * @param {Rules} rules
 */
export function lookUpOutcome(rules) {
  const opening = convertToOpening(rules);
  if (!opening || opening.m < 1) return undefined;
  try {
    return probeOpening(opening.m, opening.total);
  } catch (error) {
    if (error instanceof NotCoveredError) return undefined;
    throw error;
  }
}
