// Argument validation. WebAssembly would silently truncate or wrap a value that is not an i32.

/**
 * Returns `value`, or throws if it is not a 32-bit integer.
 * @param {number} value
 * @param {string} name The name of the parameter, for the error message.
 */
export function checkInt32(value, name) {
  if (typeof value !== "number") {
    throw new TypeError(`${name} must be a number, got ${typeof value}`);
  }
  if ((value | 0) !== value) {
    throw new RangeError(`${name} must be a 32-bit integer, got ${value}`);
  }
  return value;
}

/**
 * Returns whether `value` is a pool's mask: an exact non-negative integer of at most 64 bits.
 * @param {number | bigint} value
 */
export function isMask(value) {
  if (typeof value === "bigint") return BigInt.asUintN(64, value) === value;
  return Number.isSafeInteger(value) && value >= 0;
}

/**
 * Copies `values`, or throws if one of them is not a 32-bit integer.
 * @param {Iterable<number>} values
 * @param {string} name The name of the parameter, for the error message.
 */
export function toInt32Array(values, name) {
  const itemName = `each item of ${name}`;
  return new Int32Array([...values].map((value) => checkInt32(value, itemName)));
}
