/**
 * Decodes the WebAssembly binary that a generated module embeds. `Uint8Array.fromHex` does the
 * same, but the oldest supported browsers lack it.
 * @param {string} hex
 */
export function decodeHex(hex) {
  const bytes = new Uint8Array(hex.length / 2);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = Number.parseInt(hex.slice(2 * index, 2 * index + 2), 16);
  }
  return bytes;
}
