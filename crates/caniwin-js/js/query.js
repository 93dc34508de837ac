// Runs one query on the solver's WebAssembly instance.
import { toInt32Array } from "./arguments.js";
import { retainInstance, withInstance } from "./solver-instance.js";

/** @import { Game, Options } from "./solver.js" */
/** @import { Wasm } from "./solver-wasm.js" */

/**
 * Creates the Rust counterpart of `game`, or throws if its rules are invalid. The caller must free
 * the result or pass it to a `Query`.
 * @param {Wasm} wasm
 * @param {Game} game
 */
export function createWasmGame(wasm, { numbers, total, copies, reuse, ending }) {
  const m = typeof numbers === "number" ? numbers : undefined;
  const listedNumbers = new Int32Array(typeof numbers === "number" ? [] : numbers);
  return new wasm.Game(m, listedNumbers, total, copies, reuse, String(ending));
}

/**
 * Creates a query for the position after `picks`, and returns what `execute` returns for it.
 * `execute` must call exactly one method of the query, which frees the query.
 * @template T
 * @param {Game} game
 * @param {Iterable<number>} picks
 * @param {Options} options
 * @param {(query: InstanceType<Wasm["Query"]>) => T} execute
 */
export function runQuery(game, picks, { onProgress, memory }, execute) {
  if (memory !== undefined && !(typeof memory === "number" && memory >= 0)) {
    throw new RangeError(`memory must be a non-negative number of bytes, got ${memory}`);
  }
  if (onProgress && typeof onProgress !== "function") {
    throw new TypeError(`onProgress must be a function, got ${typeof onProgress}`);
  }
  const pickArray = toInt32Array(picks, "picks");

  // An exception that unwinds through Rust runs no destructors and leaks memory. So an exception
  // from `onProgress` is stored, the solve is cancelled, and the exception is rethrown afterwards.
  /** @type {{ error: unknown } | undefined} */
  let callbackFailure;
  /** @type {(done: number, total: number) => boolean} Returns whether to continue the solve. */
  const reportProgress = (done, total) => {
    try {
      onProgress?.(done, total);
    } catch (error) {
      callbackFailure ??= { error };
    }
    return !callbackFailure;
  };

  try {
    return withInstance((wasm) => {
      retainInstance(game, wasm);
      return execute(new wasm.Query(createWasmGame(wasm, game), pickArray, memory, reportProgress));
    });
  } catch (error) {
    throw callbackFailure ? callbackFailure.error : error;
  }
}
