// Sends requests to a solver worker. Only the latest request is answered: the promise of a request
// that was cancelled or superseded never settles, which ends the async function that awaits it.
import { getElement } from "./dom.js";
import { isSameGame } from "./rules.js";

/** @import { Failure, Method, METHODS, Query, SolverResponse } from "./worker.js" */

/** A request that takes longer than this has probably grown the worker's memory. */
const LONG_SOLVE_MS = 500;

const WORKER_URL = URL.createObjectURL(
  new Blob([getElement("bundle").textContent], { type: "text/javascript" }),
);

export class SolverError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(`the solver request failed: ${failure.kind}`);
    this.failure = failure;
  }
}

export class SolverClient {
  /** @type {number | undefined} */
  #memoryLimit;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Query | undefined} */
  #lastQuery;
  #lastRequestId = 0;
  #isBusy = false;
  #hasRunLongSolve = false;
  /** The handler of the request that is awaited. @type {((response: SolverResponse) => void) | undefined} */
  #handleResponse;

  /** @param {number} [memoryLimit] The most bytes that a solve may use. */
  constructor(memoryLimit) {
    this.#memoryLimit = memoryLimit;
  }

  /** Terminates the worker, which is the only way to interrupt a solve or to free its memory. */
  terminate() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#handleResponse = undefined;
    this.#isBusy = false;
    this.#hasRunLongSolve = false;
  }

  /**
   * Cancels the awaited request. Terminates the worker if it is solving a position other than
   * `nextQuery`'s, or holds much memory for another game.
   * @param {Query} nextQuery
   */
  cancelRequest(nextQuery) {
    this.#handleResponse = undefined;
    if (!this.#lastQuery) return;
    const hasSameRules = isSameGame(this.#lastQuery.rules, nextQuery.rules);
    const hasSamePosition = hasSameRules && this.#lastQuery.picks.join() === nextQuery.picks.join();
    if ((this.#isBusy && !hasSamePosition) || (this.#hasRunLongSolve && !hasSameRules)) {
      this.terminate();
    }
  }

  /**
   * Calls `method` in the worker. The promise is rejected with a `SolverError`.
   * @template {Method} M
   * @param {M} method
   * @param {Query} query
   * @param {(fraction: number) => void} onProgress
   * @returns {Promise<ReturnType<(typeof METHODS)[M]>>}
   */
  sendRequest(method, query, onProgress) {
    const id = ++this.#lastRequestId;
    const startTime = performance.now();
    this.#lastQuery = query;
    this.#isBusy = true;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ id, method, query, memoryLimit: this.#memoryLimit });

    return new Promise((resolve, reject) => {
      this.#handleResponse = (response) => {
        if ("progress" in response) return onProgress(response.progress);
        if (response.id !== id) return;
        if (performance.now() - startTime > LONG_SOLVE_MS) this.#hasRunLongSolve = true;
        if ("failure" in response) reject(new SolverError(response.failure));
        else resolve(/** @type {ReturnType<(typeof METHODS)[M]>} */ (response.result));
      };
    });
  }

  #startWorker() {
    const worker = new Worker(WORKER_URL);
    /** @param {MessageEvent<SolverResponse>} event */
    worker.onmessage = ({ data: response }) => {
      // Messages that a terminated worker had already posted may still arrive.
      if (worker !== this.#worker) return;
      if ("id" in response && response.id === this.#lastRequestId) this.#isBusy = false;
      this.#handleResponse?.(response);
    };
    worker.onerror = () => {
      if (worker !== this.#worker) return;
      this.#handleResponse?.({ id: this.#lastRequestId, failure: { kind: "error" } });
      this.terminate();
    };
    return worker;
  }
}
