// The default implementation of "caniwin/positions". A bundler such as esbuild moves the code away
// from the table's file, and with custom export conditions package.json cannot detect that. So this
// module detects it at run time, and then loads the table from a module that embeds it. The import
// is dynamic, so that code splitting can keep the table out of the main script.
import { loadPositions as loadPositionsFromUrl } from "./positions.js";

export * from "./positions.js";

/** @type {typeof loadPositionsFromUrl} */
export async function loadPositions(options = {}) {
  // `import.meta.url` is undefined in a bundle that is not an ES module.
  const isBundled = !import.meta.url?.endsWith("/positions-bundled.js");
  if (options.url || !isBundled) return loadPositionsFromUrl(options);
  const { dataUrl } = await import("./positions-20.js");
  return loadPositionsFromUrl({ ...options, url: dataUrl });
}
