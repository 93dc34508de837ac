// The entry point "caniwin/positions": positions of the standard game, looked up in tables.
import { loadTable } from "./load.js";
import { Table } from "./table.js";

export { IllegalPickError, NotCoveredError, TableError } from "./errors.js";
export { Position } from "./position.js";
export { loadTable, Table };

/** @typedef {import("./index.js").Outcome} Outcome */
/** @typedef {import("./decode.js").Analysis} Analysis */
/** @typedef {import("./decode.js").RankedPick} RankedPick */
/** @typedef {import("./table.js").Labels} Labels */
/** @typedef {import("./load.js").LoadTableOptions} LoadTableOptions */

/**
 * @typedef {object} LoadOptions
 * @property {(loaded: number, length: number) => void} [onProgress] Receives the bytes loaded so far and the length of the table.
 * @property {AbortSignal} [signal] Cancels the load.
 * @property {string | URL} [url] The URL of "caniwin/positions-20.ciw". The default is the file next to this module.
 */

/** @type {Table | undefined} */
let cachedTable;
/** @type {Promise<Table> | undefined} */
let pendingLoad;

/**
 * Loads the package's table of every position up to m = 20 (2.9 MB). Every call returns the same
 * table, until that table is freed.
 * @param {LoadOptions} [options]
 */
export async function loadPositions(options = {}) {
  options.signal?.throwIfAborted();
  if (cachedTable && !cachedTable.isFreed) return cachedTable;
  const url = options.url ?? new URL("./positions-20.ciw", import.meta.url);
  // A load that one caller can abort is not shared with other callers.
  const table = await (options.signal ? loadTable(url, options) : joinPendingLoad(url, options));
  // A concurrent call may have cached its table during the `await`.
  if (!cachedTable || cachedTable.isFreed) cachedTable = table;
  return cachedTable;
}

/**
 * Returns the load in progress, or starts one.
 * @param {string | URL} url
 * @param {LoadOptions} options
 */
function joinPendingLoad(url, options) {
  pendingLoad ??= loadTable(url, options).finally(() => {
    pendingLoad = undefined;
  });
  return pendingLoad;
}
