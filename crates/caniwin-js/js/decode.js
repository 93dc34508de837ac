// Decodes the integers that the WebAssembly modules return into the objects of the API.

/** @import { Outcome } from "./index.js" */

/**
 * @typedef {object} RankedPick
 * @property {number} pick
 * @property {Outcome} outcome The outcome for the player who makes the pick.
 * @property {number | null} distance The number of picks until the game ends, including this one; null in a draw.
 */

/**
 * @typedef {object} Analysis
 * @property {Outcome} outcome The outcome for the player to move.
 * @property {number | null} distance The number of picks until the game ends, if the winner minimises it and the loser maximises it; null in a draw.
 * @property {RankedPick[]} picks Every legal pick, ordered by fastest win, then slowest loss, then smallest pick.
 * @property {number[]} line The best picks of both players, to the end of the game; empty in a draw.
 */

/** @type {Outcome[]} */
const OUTCOMES = ["loss", "draw", "win"];

/** @param {number} code -1 for a loss, 0 for a draw or 1 for a win. */
export function decodeOutcome(code) {
  return OUTCOMES[code + 1];
}

/** @param {number} code A distance, or -1 for a draw. */
export function decodeDistance(code) {
  return code < 0 ? null : code;
}

/** Reads the fields of an encoded result in the order in which Rust wrote them. */
export class FieldReader {
  #fields;
  #offset = 0;

  /** @param {Int32Array} fields */
  constructor(fields) {
    this.#fields = fields;
  }

  /** Reads one integer. */
  readInteger() {
    return this.#fields[this.#offset++];
  }

  /** Reads a length, then that many integers. */
  readIntegers() {
    return this.readList(() => this.readInteger());
  }

  /**
   * Reads a length, then calls `readItem` that many times.
   * @template T
   * @param {() => T} readItem
   * @returns {T[]}
   */
  readList(readItem) {
    // `push` would reserve spare capacity, which triples the size of a short array.
    const items = new Array(this.readInteger());
    for (let index = 0; index < items.length; index++) items[index] = readItem();
    return items;
  }
}

/**
 * @param {Int32Array} fields The result of `encode_analysis` in src/encode.rs.
 * @returns {Analysis}
 */
export function decodeAnalysis(fields) {
  const reader = new FieldReader(fields);
  return {
    outcome: decodeOutcome(reader.readInteger()),
    distance: decodeDistance(reader.readInteger()),
    picks: reader.readList(() => ({
      pick: reader.readInteger(),
      outcome: decodeOutcome(reader.readInteger()),
      distance: decodeDistance(reader.readInteger()),
    })),
    line: reader.readIntegers(),
  };
}
