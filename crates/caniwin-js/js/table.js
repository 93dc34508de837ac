/// <reference lib="esnext.disposable" preserve="true" />
import { checkInt32, toInt32Array } from "./arguments.js";
import { forEachChunk, getRowCount } from "./columns.js";
import { decodeAnalysis, decodeDistance, decodeOutcome } from "./decode.js";
import { encodePosition, listNumbersInMask } from "./position.js";
import { isBuiltinInstance } from "./realm.js";
import { TableBuffer } from "./table-buffer.js";

/** @import { PositionLike } from "./position.js" */
/** @import { Wasm } from "./positions-wasm.js" */

/**
 * @typedef {object} Labels One column for each label, with one item for each position.
 * @property {Int8Array} outcome 1 for a win, -1 for a loss and 0 for a draw.
 * @property {Int8Array} distance The number of picks until the game ends; -1 in a draw.
 * @property {Int8Array} bestPick The pick that `Table.bestPick` returns; 0 if the game is over.
 * @property {BigUint64Array} winningPicks A mask, with bit n - 1 set if the pick n wins.
 */

/** A table of openings, of positions or of distances. */
export class Table {
  /**
   * Copies and validates the contents of a file that `caniwin generate` wrote. The table keeps no
   * reference to `bytes`.
   * @param {Uint8Array | ArrayBuffer} bytes
   */
  constructor(bytes) {
    const buffer = bytes instanceof TableBuffer ? bytes : copyToTableBuffer(bytes);
    const wasmTable = buffer.intoWasmTable();
    /**
     * Mutable, although the table is frozen. A `#private` field would be unreadable through a proxy.
     * @private
     * @type {{ wasmTable?: Wasm["Table"]["prototype"] }}
     */
    this.handle = { wasmTable };
    /** What the table stores. @readonly */
    this.kind = /** @type {"openings" | "positions" | "distances"} */ (wasmTable.kind());
    /** The largest m that the table covers. @readonly */
    this.maxM = wasmTable.max();
    Object.freeze(this);
  }

  /** @private */
  get wasmTable() {
    if (!this.handle.wasmTable) throw new TypeError("the table has been freed");
    return this.handle.wasmTable;
  }

  /** Whether `free` has been called. */
  get isFreed() {
    return !this.handle.wasmTable;
  }

  /** Releases the table's memory to the garbage collector, even if the table is still referenced. */
  free() {
    this.handle.wasmTable = undefined;
  }

  /** Calls `free`, at the end of the scope of a `using` declaration. */
  [Symbol.dispose]() {
    this.free();
  }

  /**
   * Returns whether the first player can force a win with the numbers 1 to `m`.
   * @param {number} m
   * @param {number} total
   */
  canIWin(m, total) {
    return this.probeOpening(m, total) === "win";
  }

  /**
   * Returns the first player's outcome with the numbers 1 to `m`.
   * @param {number} m
   * @param {number} total
   */
  probeOpening(m, total) {
    const code = this.wasmTable.probe_opening(checkInt32(m, "m"), checkInt32(total, "total"));
    return decodeOutcome(code);
  }

  /**
   * Returns the outcome for the player to move.
   * @param {PositionLike} position
   */
  probe(position) {
    return decodeOutcome(this.wasmTable.probe(...encodePosition(position)));
  }

  /**
   * Returns the outcome of each position: 1 for a win, -1 for a loss and 0 for a draw.
   * @param {ArrayLike<number | bigint>} pools Masks, with bit n - 1 set if the number n is free.
   * @param {ArrayLike<number | bigint>} remaining
   * @returns {Int8Array}
   */
  probeMany(pools, remaining) {
    const outcomes = new Int8Array(getRowCount(pools, remaining));
    forEachChunk(pools, remaining, (masks, amounts, start) => {
      outcomes.set(this.wasmTable.probe_masks(masks, amounts, start), start);
    });
    return outcomes;
  }

  /**
   * Returns the number of picks until the game ends with perfect play, or null in a draw. Requires a
   * table of distances.
   * @param {PositionLike} position
   */
  probeDistance(position) {
    return decodeDistance(this.wasmTable.probe_distance(...encodePosition(position)));
  }

  /**
   * Looks up the outcome, distance, best pick and winning picks of each position. Requires a table of
   * distances.
   * @param {ArrayLike<number | bigint>} pools Masks, with bit n - 1 set if the number n is free.
   * @param {ArrayLike<number | bigint>} remaining
   * @returns {Labels}
   */
  labelPositions(pools, remaining) {
    const rowCount = getRowCount(pools, remaining);
    const outcome = new Int8Array(rowCount);
    const distance = new Int8Array(rowCount);
    const bestPick = new Int8Array(rowCount);
    const winningPicks = new BigUint64Array(rowCount);
    forEachChunk(pools, remaining, (masks, amounts, start) => {
      const labels = this.wasmTable.label_masks(masks, amounts, start);
      outcome.set(labels.outcomes(), start);
      distance.set(labels.distances(), start);
      bestPick.set(labels.best_picks(), start);
      winningPicks.set(labels.winning_picks(), start);
      labels.free();
    });
    return { outcome, distance, bestPick, winningPicks };
  }

  /**
   * Returns the picks that keep a forced win, in ascending order.
   * @param {PositionLike} position
   */
  winningPicks(position) {
    return listNumbersInMask(this.wasmTable.winning_picks(...encodePosition(position)));
  }

  /**
   * Returns a pick that preserves the outcome, or null if the game is over. It never searches.
   * @param {PositionLike} position
   */
  soundPick(position) {
    return this.wasmTable.sound_pick(...encodePosition(position)) ?? null;
  }

  /**
   * Returns the pick that `analyze` ranks first, or null if the game is over. This is a lookup in a
   * table of distances, and a search in a table of positions.
   * @param {PositionLike} position
   */
  bestPick(position) {
    return this.wasmTable.best_pick(...encodePosition(position)) ?? null;
  }

  /**
   * Ranks every pick and finds the best line. A position with `remaining` 0 is a loss. This takes
   * only lookups in a table of distances, and a search in a table of positions.
   * @param {PositionLike} position
   */
  analyze(position) {
    return decodeAnalysis(this.wasmTable.analyze(...encodePosition(position)));
  }

  /**
   * Analyses the position after `picks`. A `total` of 0 or less is a win at distance 0.
   * @param {number} m
   * @param {number} total
   * @param {Iterable<number>} [picks] In order of play.
   */
  analyzeGame(m, total, picks = []) {
    const fields = this.wasmTable.analyze_game(
      checkInt32(m, "m"),
      checkInt32(total, "total"),
      toInt32Array(picks, "picks"),
    );
    return decodeAnalysis(fields);
  }
}

/** @param {Uint8Array | ArrayBuffer} bytes */
function copyToTableBuffer(bytes) {
  const view = isBuiltinInstance(bytes, ArrayBuffer) ? new Uint8Array(bytes) : bytes;
  if (!isBuiltinInstance(view, Uint8Array)) {
    const actualType = Object.prototype.toString.call(bytes);
    throw new TypeError(`bytes must be a Uint8Array or an ArrayBuffer, got ${actualType}`);
  }
  const buffer = new TableBuffer();
  buffer.append(view);
  return buffer;
}
