// "caniwin/positions" for Rollup and Vite, which set the same export conditions. Only Vite's
// production build copies the table's file. Rollup and Vite's dev server get the table from a module
// that embeds it. The import is static, so that Rollup can write a single file.
import { loadPositions as loadPositionsFromUrl } from "./positions.js";
import { dataUrl } from "./positions-20.js";

export * from "./positions.js";

/** @type {typeof loadPositionsFromUrl} */
export async function loadPositions(options = {}) {
  // @ts-expect-error Vite's build replaces the condition with `true`, and removes the unused import.
  if (import.meta.env?.PROD) return loadPositionsFromUrl(options);
  return loadPositionsFromUrl({ ...options, url: options.url ?? dataUrl });
}
