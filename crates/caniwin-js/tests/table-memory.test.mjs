// Tests the memory use of tables, each in a new process. Requires positions-21.ciw and
// positions-24.ciw in the working directory.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { Table } from "caniwin/positions";
import { evaluateModule } from "./subprocess.mjs";

const IMPORTS = `import { readFileSync } from "node:fs";
  import { pathToFileURL } from "node:url";
  import { loadTable, Table } from "caniwin/positions";`;
const WASM_PAGE_BYTES = 65536;

/** Returns how many bytes `statement` adds to the peak resident set size, after `setup`. */
function measurePeakGrowth(setup, statement) {
  return evaluateModule(`${IMPORTS}
    ${setup};
    const rssBefore = process.memoryUsage.rss();
    ${statement};
    console.log(process.resourceUsage().maxRSS * 1024 - rssBefore);`);
}

for (const [name, setup, statement] of [
  ["new Table", `const bytes = readFileSync("positions-24.ciw")`, "new Table(bytes)"],
  ["loadTable", "", `await loadTable(pathToFileURL("positions-24.ciw"))`],
]) {
  test(`${name} allocates one copy of the table`, (context) => {
    const ratio = measurePeakGrowth(setup, statement) / statSync("positions-24.ciw").size;
    context.diagnostic(`${ratio.toFixed(2)} times the file size`);
    assert.ok(ratio < 1.25);
  });
}

for (const [name, statement] of [
  ["unreferenced", "new Table(bytes)"],
  ["freed but referenced", "{ tables.push(new Table(bytes)); tables.at(-1).free(); }"],
]) {
  test(`the memory of 600 ${name} tables is reclaimed`, (context) => {
    const growth = measurePeakGrowth(
      `const bytes = readFileSync("node_modules/caniwin/positions-20.ciw"); const tables = []`,
      `for (let index = 0; index < 600; index++) ${statement}`,
    );
    context.diagnostic(`${growth >> 20} MiB at the peak`);
    assert.ok(growth < 340 * 2 ** 20);
  });
}

test("large unreferenced tables trigger garbage collection", (context) => {
  const growth = measurePeakGrowth(
    `const bytes = readFileSync("positions-24.ciw")`,
    "for (let index = 0; index < 30; index++) new Table(bytes)",
  );
  const residentTableCount = growth / statSync("positions-24.ciw").size;
  context.diagnostic(`${residentTableCount.toFixed(1)} of 30 tables resident at the peak`);
  assert.ok(residentTableCount < 10);
});

test("a table larger than WebAssembly can allocate throws a TableError", () => {
  // The offsets are those of the header in docs/format.md. The last level of the trie is enlarged.
  const bodyLengthOffset = 12;
  const leafLevelOffset = 38;
  for (const addedBytes of [2 ** 31, 2 ** 32]) {
    const header = readFileSync("positions-21.ciw").subarray(0, 52);
    const bytesPerLeaf = 2 ** header[leafLevelOffset] / 8;
    const leafCount = header.readUInt32LE(leafLevelOffset + 2) + addedBytes / bytesPerLeaf;
    header.writeUInt32LE(leafCount, leafLevelOffset + 2);
    const bodyLength = header.readBigUInt64LE(bodyLengthOffset) + BigInt(addedBytes);
    header.writeBigUInt64LE(bodyLength, bodyLengthOffset);
    // The zero pages of this array are never written, so it takes no physical memory.
    const bytes = new Uint8Array(header.length + Number(bodyLength));
    bytes.set(header);
    assert.throws(() => new Table(bytes), /TableError: the table does not fit in memory/);
  }
});

test("near the engine's memory limit, a table either works or throws a TableError", () => {
  const tablePageCount = Math.ceil(statSync("positions-21.ciw").size / WASM_PAGE_BYTES);
  const results = new Set();
  for (let extraPageCount = 0; extraPageCount <= 48; extraPageCount += 3) {
    const source = `${IMPORTS}
      try {
        const table = new Table(readFileSync("positions-21.ciw"));
        table.labelPositions(new Uint32Array(20_000).fill(22), new Int32Array(20_000).fill(5));
        console.log(JSON.stringify("success"));
      } catch (error) {
        console.log(JSON.stringify(error.name));
      }`;
    const limitFlag = `--wasm-max-mem-pages=${tablePageCount + extraPageCount}`;
    results.add(evaluateModule(source, [limitFlag]));
  }
  assert.deepEqual([...results], ["TableError", "success"]);
});
