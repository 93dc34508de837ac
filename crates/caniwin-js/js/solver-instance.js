// The lifetime of the solver's WebAssembly instance, whose memory holds the solver's cache.
import { instantiate } from "./solver-wasm.js";

/** @import { Wasm } from "./solver-wasm.js" */

/**
 * WebAssembly memory never shrinks, so the instance is weakly referenced and can be collected.
 * @type {WeakRef<Wasm> | undefined}
 */
let instanceRef;

/** @type {WeakMap<object, Wasm>} */
const instancesByOwner = new WeakMap();

/**
 * Calls `callback` with the current instance, which it creates if there is none.
 * @template T
 * @param {(wasm: Wasm) => T} callback
 */
export function withInstance(callback) {
  const wasm = instanceRef?.deref() ?? instantiate();
  instanceRef = new WeakRef(wasm);
  try {
    return callback(wasm);
  } catch (error) {
    // A trap can leave the instance's memory inconsistent, so the next call creates a new one.
    if (error instanceof WebAssembly.RuntimeError) instanceRef = undefined;
    throw error;
  }
}

/**
 * Keeps `wasm`, and so the solver's cache, alive for as long as `owner` is reachable.
 * @param {object} owner
 * @param {Wasm} wasm
 */
export function retainInstance(owner, wasm) {
  instancesByOwner.set(owner, wasm);
}
