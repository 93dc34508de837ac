// The error classes. src/error.rs imports them by name.

/** A pick that the rules do not allow. */
export class IllegalPickError extends RangeError {
  name = "IllegalPickError";
}

/** A query that the table does not cover. */
export class NotCoveredError extends RangeError {
  name = "NotCoveredError";
}

/** Bytes that are not a table, a damaged table, or a table that does not fit in memory. */
export class TableError extends RangeError {
  name = "TableError";
}

/** A query that exceeds the memory limit, or another limit of the solver. */
export class TooLargeError extends RangeError {
  name = "TooLargeError";

  /**
   * @param {string} message
   * @param {number} [needed]
   */
  constructor(message, needed) {
    super(message);
    /** A lower bound on the bytes required; undefined if the cause is not memory. @readonly */
    this.needed = needed;
  }
}
