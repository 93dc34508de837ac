// Streams a table from a file or a URL into WebAssembly memory, so that no second copy exists.
import { TableError } from "./errors.js";
import { Table } from "./table.js";
import { MAX_CHUNK_LENGTH, TableBuffer } from "./table-buffer.js";

/**
 * @typedef {object} LoadTableOptions
 * @property {(loaded: number, length: number) => void} [onProgress] Receives the bytes loaded so far and the length of the table.
 * @property {AbortSignal} [signal] Cancels the load.
 */

/** Error messages truncate the URL, because a data URL contains the whole table. */
const MAX_URL_LENGTH_IN_MESSAGE = 200;

/**
 * Loads a table that `caniwin generate` wrote. Its peak memory is the size of the table, half of
 * what reading the file and calling `new Table(bytes)` takes.
 * @param {string | URL} url A `file:` URL in Node.js, or any URL that `fetch` accepts.
 * @param {LoadTableOptions} [options]
 */
export async function loadTable(url, options = {}) {
  const { signal } = options;
  if (String(url).startsWith("file:")) return buildTable(readFileChunks(url), options);
  try {
    // The HTTP cache may hold a bad response, which only a reload replaces.
    return await buildTable(fetchChunks(url, { signal }), options).catch(() =>
      buildTable(fetchChunks(url, { signal, cache: "reload" }), options),
    );
  } catch (cause) {
    signal?.throwIfAborted();
    const ErrorClass = cause instanceof TableError ? TableError : Error;
    const shortUrl = String(url).slice(0, MAX_URL_LENGTH_IN_MESSAGE);
    throw new ErrorClass(`cannot load ${shortUrl}: ${cause}`, { cause });
  }
}

/**
 * @param {AsyncIterable<Uint8Array>} chunks
 * @param {LoadTableOptions} options
 */
async function buildTable(chunks, { onProgress, signal }) {
  const buffer = new TableBuffer();
  let loadedLength = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    buffer.append(chunk);
    loadedLength += chunk.length;
    onProgress?.(loadedLength, buffer.expectedLength);
  }
  // @ts-expect-error `TableBuffer` is internal, so the declared parameter type omits it.
  return new Table(buffer);
}

/**
 * Yields the contents of a file. Each chunk overwrites the previous one.
 * @param {string | URL} url
 */
async function* readFileChunks(url) {
  // Bundlers would try to resolve an `import` of this module for the browser.
  const file = await process.getBuiltinModule("node:fs/promises").open(new URL(url));
  const chunk = new Uint8Array(MAX_CHUNK_LENGTH);
  try {
    while (true) {
      const { bytesRead } = await file.read(chunk, 0, chunk.length);
      if (bytesRead === 0) return;
      yield chunk.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/**
 * Yields the body of the response from `url`.
 * @param {string | URL} url
 * @param {RequestInit} requestOptions
 */
async function* fetchChunks(url, requestOptions) {
  const response = await fetch(url, requestOptions);
  if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);
  // Safari 16.4 cannot iterate over a stream with `for await`.
  const reader = response.body.getReader();
  try {
    while (true) {
      const { done, value } = await reader.read();
      if (done) return;
      yield value;
    }
  } finally {
    // Closes the connection if the consumer stopped early.
    await reader.cancel();
  }
}
