import { checkInt32, isMask, toInt32Array } from "./arguments.js";
import { instantiate } from "./positions-wasm.js";

/**
 * A `Position`, a proxy of one, or a plain copy from `structuredClone` or JSON.
 * @typedef {{ readonly pool: Iterable<number>, readonly remaining: number }} PositionLike
 */

const wasm = instantiate();

/**
 * Converts a position to the arguments that Rust takes: the low and high 32 bits of the pool's
 * mask, and the remaining amount. `Position` defines it, because it reads private fields.
 * @type {(position: PositionLike) => [number, number, number]}
 */
export let encodePosition;

/** @param {Int32Array} fields The result of `encode_position` in src/position.rs. */
function decodePosition([remaining, ...pool]) {
  return new Position(pool, remaining);
}

/**
 * Lists the numbers in a 64-bit mask in ascending order. Bit n - 1 stands for the number n.
 * @param {number} lowBits
 * @param {number} highBits
 */
function listNumbersInHalves(lowBits, highBits) {
  // `bits & -bits` isolates the lowest set bit, and `bits &= bits - 1` clears it.
  const numbers = [];
  for (let bits = lowBits; bits; bits &= bits - 1) numbers.push(32 - Math.clz32(bits & -bits));
  for (let bits = highBits; bits; bits &= bits - 1) numbers.push(64 - Math.clz32(bits & -bits));
  return numbers;
}

/**
 * Lists the numbers in a 64-bit mask in ascending order.
 * @param {bigint} mask
 */
export function listNumbersInMask(mask) {
  return listNumbersInHalves(Number(BigInt.asIntN(32, mask)), Number(mask >> 32n));
}

/** A position of the standard game: the free numbers, and the amount still to be reached. */
export class Position {
  // The pool's mask, in halves: 32-bit integers are faster than a bigint.
  #lowBits = 0;
  #highBits = 0;

  static {
    encodePosition = (value) => {
      const position = #lowBits in value ? value : new Position(value.pool, value.remaining);
      return [position.#lowBits, position.#highBits, position.remaining];
    };
  }

  /**
   * @param {Iterable<number>} pool The free numbers, from 1 to 64, without duplicates.
   * @param {number} remaining The total minus the sum of the picks. At 0 the player to move has lost.
   */
  constructor(pool, remaining) {
    const numbers = [...pool];
    for (const number of numbers) {
      checkInt32(number, "each item of pool");
      if (number >= 1 && number <= 32) this.#lowBits |= 1 << (number - 1);
      else if (number >= 33 && number <= 64) this.#highBits |= 1 << (number - 33);
    }
    const sortedNumbers = listNumbersInHalves(this.#lowBits, this.#highBits);
    // A number that set no new bit is out of range or a duplicate. Rust throws the error for it.
    if (sortedNumbers.length < numbers.length) wasm.check_pool(toInt32Array(numbers, "pool"));

    /** The free numbers, in ascending order. @readonly @type {readonly number[]} */
    this.pool = Object.freeze(sortedNumbers);
    /** The total minus the sum of the picks; 0 once the total is reached. @readonly */
    this.remaining = Math.max(checkInt32(remaining, "remaining"), 0);
    Object.freeze(this);
  }

  /**
   * Equivalent to `new Position(pool, remaining)`, under the name that the other languages use.
   * @param {Iterable<number>} pool
   * @param {number} remaining
   */
  static fromPool(pool, remaining) {
    return new Position(pool, remaining);
  }

  /**
   * Creates a position from a pool's mask, as `probeMany` and `labelPositions` take it.
   * @param {number | bigint} mask Bit n - 1 is set if the number n is free. Above 2^53 - 1 it must be a bigint.
   * @param {number} remaining
   */
  static fromMask(mask, remaining) {
    if (typeof mask !== "number" && typeof mask !== "bigint") {
      throw new TypeError(`mask must be a number or a bigint, got ${typeof mask}`);
    }
    if (!isMask(mask))
      throw new RangeError(
        `mask must be a non-negative safe integer or a bigint below 2^64, got ${mask}`,
      );
    return new Position(listNumbersInMask(BigInt(mask)), remaining);
  }

  /**
   * Returns the position after `picks` in the game with the numbers 1 to `m`.
   * @param {number} m
   * @param {number} total
   * @param {Iterable<number>} [picks] In order of play.
   */
  static after(m, total, picks = []) {
    const fields = wasm.play_picks(
      checkInt32(m, "m"),
      checkInt32(total, "total"),
      toInt32Array(picks, "picks"),
    );
    return decodePosition(fields);
  }

  /** Whether the game has ended: the total is reached, or the pool is empty. */
  get isOver() {
    return wasm.is_over(...encodePosition(this));
  }

  /**
   * Returns the position after `pick`.
   * @param {number} pick
   */
  play(pick) {
    return decodePosition(wasm.play_pick(...encodePosition(this), checkInt32(pick, "pick")));
  }
}
