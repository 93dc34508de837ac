// Validates the two input columns of a bulk query, and converts them to typed arrays in chunks.
import { isMask } from "./arguments.js";
import { isBuiltinInstance } from "./realm.js";

/** @typedef {ArrayLike<number | bigint>} Column */

/** The number of positions copied to WebAssembly per call. A chunk fits in the CPU cache. */
const CHUNK_LENGTH = 8192;

/**
 * Returns the common length of the two columns, or throws if they have none.
 * @param {Column} pools
 * @param {Column} remaining
 */
export function getRowCount(pools, remaining) {
  if (!Number.isInteger(pools.length)) {
    throw new TypeError(`pools must be an array, got ${typeof pools}`);
  }
  if (pools.length !== remaining.length) {
    throw new RangeError(
      `pools and remaining differ in length: ${pools.length} and ${remaining.length}`,
    );
  }
  return pools.length;
}

/**
 * Calls `processChunk` on consecutive chunks of two columns of equal length. `start` is the index
 * of the chunk's first row. The arrays are valid only during the call.
 * @param {Column} pools
 * @param {Column} remaining
 * @param {(masks: BigUint64Array, amounts: Int32Array, start: number) => void} processChunk
 */
export function forEachChunk(pools, remaining, processChunk) {
  const maskBuffer = new BigUint64Array(Math.min(pools.length, CHUNK_LENGTH));
  const amountBuffer = new Int32Array(maskBuffer.length);
  for (let start = 0; start < pools.length; start += CHUNK_LENGTH) {
    const length = Math.min(pools.length - start, CHUNK_LENGTH);
    const masks = readMasks(pools, start, maskBuffer.subarray(0, length));
    const amounts = readAmounts(remaining, start, amountBuffer.subarray(0, length));
    processChunk(masks, amounts, start);
  }
}

/**
 * Returns `buffer.length` items of `pools` from index `start`: as a view if `pools` is a
 * `BigUint64Array`, and otherwise converted into `buffer`.
 * @param {Column} pools
 * @param {number} start
 * @param {BigUint64Array} buffer
 */
function readMasks(pools, start, buffer) {
  if (isBuiltinInstance(pools, BigUint64Array)) return pools.subarray(start, start + buffer.length);
  // Writing 32-bit halves avoids allocating a bigint for each number.
  const halves = new Uint32Array(buffer.buffer);
  for (let index = 0; index < buffer.length; index++) {
    const mask = pools[start + index];
    if (!isMask(mask)) {
      throw new RangeError(`at index ${start + index}: pool must be a 64-bit mask, got ${mask}`);
    }
    if (typeof mask === "bigint") {
      buffer[index] = mask;
    } else {
      halves[2 * index] = mask;
      halves[2 * index + 1] = mask / 2 ** 32;
    }
  }
  return buffer;
}

/**
 * Returns `buffer.length` items of `remaining` from index `start`: as a view if `remaining` is an
 * `Int32Array`, and otherwise converted into `buffer`.
 * @param {Column} remaining
 * @param {number} start
 * @param {Int32Array} buffer
 */
function readAmounts(remaining, start, buffer) {
  if (isBuiltinInstance(remaining, Int32Array))
    return remaining.subarray(start, start + buffer.length);
  for (let index = 0; index < buffer.length; index++) {
    const item = remaining[start + index];
    const amount = typeof item === "bigint" ? Number(item) : item;
    if ((amount | 0) !== amount) {
      throw new RangeError(
        `at index ${start + index}: remaining must be a 32-bit integer, got ${item}`,
      );
    }
    buffer[index] = amount;
  }
  return buffer;
}
