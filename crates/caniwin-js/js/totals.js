// Builds the result of `Game.totals`, within the memory limit and the limit of the JavaScript heap.
import { decodeOutcome, FieldReader } from "./decode.js";
import { TooLargeError } from "./errors.js";

/** @import { Outcome } from "./index.js" */
/** @import { Wasm } from "./solver-wasm.js" */

/** @typedef {{ total: number, outcome: Outcome, winningPicks: number[] }} TotalRow */

/**
 * @typedef {object} Totals
 * @property {TotalRow[]} totals One row for each total, starting at 1.
 * @property {{ start: number, length: number } | null} period With reuse: from the total `start` on, outcomes repeat every `length` totals.
 * @property {string} summary A sentence that lists the losing totals, or describes their pattern.
 */

/** The number of rows copied from WebAssembly per call. */
const CHUNK_LENGTH = 256;

// Sizes in 64-bit V8 without pointer compression, as in Node.js. A row is an object (48 bytes), its
// array of picks (48) and its slot in the array of rows (8).
const BYTES_PER_ROW = 104;
const BYTES_PER_PICK = 8;

/** Below this size, reading the heap statistics would take longer than building the rows. */
const MIN_BYTES_FOR_HEAP_CHECK = 4 * 2 ** 20;

/** The part of V8's heap limit that is reserved for the young generation, by default at most. */
const YOUNG_GENERATION_BYTES = 96 * 2 ** 20;

/** V8 aborts if repeated garbage collections leave the old generation more than 80% full. */
const MAX_OLD_GENERATION_OCCUPANCY = 0.8;

/**
 * Throws if `requiredBytes` do not fit in the JavaScript heap. Browsers do not report its limit, so
 * there only the memory limit applies.
 * @param {number} requiredBytes
 */
function checkHeapCapacity(requiredBytes) {
  if (requiredBytes < MIN_BYTES_FOR_HEAP_CHECK) return;
  const heap = globalThis.process?.getBuiltinModule?.("node:v8")?.getHeapStatistics();
  if (!heap) return;
  const usableBytes =
    (heap.heap_size_limit - YOUNG_GENERATION_BYTES) * MAX_OLD_GENERATION_OCCUPANCY;
  if (heap.used_heap_size + requiredBytes > usableBytes) {
    throw new TooLargeError(
      `the list of totals needs ${requiredBytes} bytes, which exceeds the free JavaScript heap: ` +
        "lower the total, or raise --max-old-space-size",
      requiredBytes,
    );
  }
}

/**
 * Copies `wasmTotals` into JavaScript objects, and frees it.
 * @param {Wasm["Totals"]["prototype"]} wasmTotals
 * @returns {Totals}
 */
export function decodeTotals(wasmTotals) {
  try {
    checkHeapCapacity(wasmTotals.measure_list(BYTES_PER_ROW, BYTES_PER_PICK));
    const period = wasmTotals.encode_period();
    return {
      totals: decodeRows(wasmTotals),
      period: period ? { start: period[0], length: period[1] } : null,
      summary: wasmTotals.summary(),
    };
  } finally {
    wasmTotals.free();
  }
}

/** @param {Wasm["Totals"]["prototype"]} wasmTotals */
function decodeRows(wasmTotals) {
  const rowCount = wasmTotals.row_count();
  /** @type {TotalRow[]} */
  const rows = new Array(rowCount);
  for (let firstTotal = 1; firstTotal <= rowCount; firstTotal += CHUNK_LENGTH) {
    const lastTotal = Math.min(firstTotal + CHUNK_LENGTH - 1, rowCount);
    const reader = new FieldReader(wasmTotals.encode_rows(firstTotal, lastTotal));
    for (let total = firstTotal; total <= lastTotal; total++) {
      const outcome = decodeOutcome(reader.readInteger());
      rows[total - 1] = { total, outcome, winningPicks: reader.readIntegers() };
    }
  }
  return rows;
}
