// Copies the bytes of a table into WebAssembly memory, one chunk at a time.
import { TableError } from "./errors.js";
import { instantiate } from "./positions-wasm.js";

/** wasm-bindgen copies each chunk to a temporary allocation, which this length keeps small. */
export const MAX_CHUNK_LENGTH = 256 * 1024;

/** A table that is being loaded. The constructor of `Table` accepts it in place of bytes. */
export class TableBuffer {
  // WebAssembly memory never shrinks, so each table has its own instance and is collected with it.
  #wasmBuffer = new (createInstance().TableBuffer)();

  /** The length of the complete table in bytes, as its header declares. */
  get expectedLength() {
    return this.#wasmBuffer.expected_length();
  }

  /**
   * Appends `bytes`. Throws a `TableError` as soon as the header is invalid, or declares a table
   * that does not fit in memory.
   * @param {Uint8Array} bytes
   */
  append(bytes) {
    for (let start = 0; start < bytes.length; start += MAX_CHUNK_LENGTH) {
      this.#wasmBuffer.append(bytes.subarray(start, start + MAX_CHUNK_LENGTH));
    }
  }

  /** Validates the length and the checksum, and converts the buffer to a table without copying. */
  intoWasmTable() {
    signalMemoryPressure(this.expectedLength);
    return this.#wasmBuffer.into_table();
  }
}

/**
 * Makes the garbage collector count an allocation of `length` bytes. V8 does not count the growth of
 * WebAssembly memory, so gigabytes of unreferenced tables could accumulate between collections. It
 * does count an `ArrayBuffer`. This one is never written, so it takes no physical memory.
 * @param {number} length
 */
function signalMemoryPressure(length) {
  try {
    new ArrayBuffer(length);
  } catch {
    // The engine collects garbage before it fails an allocation, which has the same effect.
  }
}

function createInstance() {
  try {
    return instantiate();
  } catch (cause) {
    // Engines throw a RangeError if they cannot reserve the address space of an instance.
    if (!(cause instanceof RangeError)) throw cause;
    throw new TableError(`the table does not fit in memory: ${cause.message}`, { cause });
  }
}
