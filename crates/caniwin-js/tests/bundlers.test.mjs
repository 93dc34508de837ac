// Bundles small apps that use the installed package, and runs them in Chromium or Node.js. Requires
// cases.txt in the working directory.
import assert from "node:assert/strict";
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { resolve } from "node:path";
import { after, beforeEach, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import * as vite8 from "vite";
import * as vite7 from "vite7";
import webpack from "webpack";
import { launch } from "./browser.mjs";
import { runNode } from "./subprocess.mjs";

const TEST_OPTIONS = { timeout: 120_000 };
const LOOPBACK = { host: "127.0.0.1" };

const APP_SOURCE = `import { canIWin } from "caniwin";
  import { loadPositions } from "caniwin/positions";
  import { Game } from "caniwin/solver";
  const correctCount = ${JSON.stringify(readFileSync("cases.txt", "utf8").trim())}
    .split("\\n")
    .map((row) => row.split(" ").map(Number))
    .filter(([m, total, expected]) => canIWin(m, total) === (expected === 1)).length;
  const picks = new Game(6, 31, { copies: 4, ending: "exact" }).winningPicks();
  loadPositions().then((table) =>
    console.log("result", correctCount, picks.join(), table.analyzeGame(4, 6).line.join()));`;
const EXPECTED_OUTPUT = "result 6020 1,2,5 1,2,3";

const browser = await launch();
after(() => browser.close());

// Vite sets NODE_ENV for the whole process, unless it is already set.
beforeEach(() => delete process.env.NODE_ENV);

/** Creates a project whose main.js contains `source`, and returns its directory. */
function createProject(source) {
  const root = resolve(mkdtempSync("app-"));
  writeFileSync(`${root}/main.js`, source);
  writeFileSync(`${root}/index.html`, `<script type="module" src="main.js"></script>`);
  return root;
}

function createViteConfig(root) {
  return { root, logLevel: "warn", server: LOOPBACK, preview: LOOPBACK };
}

function writeIndexPage(root) {
  writeFileSync(`${root}/dist/index.html`, `<script src="main.js"></script>`);
}

async function buildWithEsbuild(root, options) {
  const entryPoints = [`${root}/main.js`];
  await esbuild.build({ entryPoints, outdir: `${root}/dist`, bundle: true, ...options });
  writeIndexPage(root);
}

async function buildWithRollup(root, resolveOptions) {
  const bundle = await rollup({ input: `${root}/main.js`, plugins: [nodeResolve(resolveOptions)] });
  await bundle.write({ file: `${root}/dist/main.js`, format: "iife" });
  writeIndexPage(root);
}

async function buildWithWebpack(root) {
  const output = { path: `${root}/dist` };
  const stats = await promisify(webpack)({ entry: `${root}/main.js`, output });
  assert.ok(!stats.hasErrors(), stats.toString());
  writeIndexPage(root);
}

/** Each function builds the project at `root` into `root/dist`. */
const BUILD_FUNCTIONS = {
  "Vite 7": (root) => vite7.build(createViteConfig(root)),
  "Vite 8": (root) => vite8.build(createViteConfig(root)),
  esbuild: buildWithEsbuild,
  Rollup: buildWithRollup,
  "Rollup with browser resolution": (root) => buildWithRollup(root, { browser: true }),
  webpack: buildWithWebpack,
};

/** Returns the gzipped size of the files in `root/dist` whose names end in `extension`. */
function measureGzippedSize(root, extension = "") {
  const contents = readdirSync(`${root}/dist`, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map((file) => readFileSync(`${file.parentPath}/${file.name}`));
  return gzipSync(Buffer.concat(contents)).length;
}

/** Opens the page of a Vite `server`, and returns the first console line that starts with "result". */
async function readPageOutput(context, server) {
  context.after(() => server.close());
  const page = await browser.newPage();
  context.after(() => page.close());
  const { promise: output, resolve: resolveOutput, reject } = Promise.withResolvers();
  page.on("console", (message) => {
    if (message.text().startsWith("result")) resolveOutput(message.text());
  });
  page.on("pageerror", reject);
  await Promise.all([output, page.goto(server.resolvedUrls.local[0])]);
  return output;
}

/** Serves `root/dist`, and returns the output of its page. */
async function runInBrowser(context, root) {
  return readPageOutput(context, await vite8.preview(createViteConfig(root)));
}

for (const [name, vite] of Object.entries({ "Vite 7": vite7, "Vite 8": vite8 })) {
  test(`${name}: every entry point runs in the dev server`, TEST_OPTIONS, async (context) => {
    rmSync("node_modules/.vite", { recursive: true, force: true });
    const server = await vite.createServer(createViteConfig(createProject(APP_SOURCE)));
    assert.equal(await readPageOutput(context, await server.listen()), EXPECTED_OUTPUT);
  });
}

for (const [name, build] of Object.entries(BUILD_FUNCTIONS)) {
  test(`${name}: every entry point runs in a build`, TEST_OPTIONS, async (context) => {
    const root = createProject(APP_SOURCE);
    await build(root);
    assert.ok(measureGzippedSize(root) < 3e6, "the build contains two copies of the table");
    assert.equal(await runInBrowser(context, root), EXPECTED_OUTPUT);
  });

  test(`${name}: a build with only openings is at most 4 KB`, TEST_OPTIONS, async (context) => {
    const root = createProject(`import { canIWin } from "caniwin";
      console.log("result", canIWin(10, 11), canIWin(4, 6));`);
    await build(root);
    const size = measureGzippedSize(root);
    context.diagnostic(`${size} bytes gzipped`);
    assert.ok(size <= 4000);
    assert.equal(await runInBrowser(context, root), "result false true");
  });

  test(`${name}: scripts omit the table without loadPositions`, TEST_OPTIONS, async (context) => {
    const root = createProject(`import { loadTable, Position, Table } from "caniwin/positions";
      console.log(loadTable, Position, Table);`);
    await build(root);
    const size = measureGzippedSize(root, ".js");
    context.diagnostic(`${size} bytes gzipped`);
    assert.ok(size < 50_000);
  });
}

for (const [name, options] of [
  ["esbuild", { conditions: ["caniwin-hosted"] }],
  ["Rollup", { exportConditions: ["caniwin-hosted"] }],
]) {
  test(`${name}: the condition caniwin-hosted omits the table`, TEST_OPTIONS, async (context) => {
    const source = APP_SOURCE.replace("loadPositions()", `loadPositions({ url: "/hosted.ciw" })`);
    const root = createProject(source);
    await BUILD_FUNCTIONS[name](root, options);
    assert.ok(measureGzippedSize(root) < 200_000);
    copyFileSync("node_modules/caniwin/positions-20.ciw", `${root}/dist/hosted.ciw`);
    assert.equal(await runInBrowser(context, root), EXPECTED_OUTPUT);
  });
}

test("esbuild: a browser build with custom conditions runs", TEST_OPTIONS, async (context) => {
  const root = createProject(APP_SOURCE);
  await buildWithEsbuild(root, { conditions: ["development"] });
  assert.equal(await runInBrowser(context, root), EXPECTED_OUTPUT);
});

for (const conditions of [undefined, ["development"], ["worker"], ["module", "production"]]) {
  test(`esbuild: a Node.js build with ${conditions ?? "default"} conditions runs`, async () => {
    for (const [format, extension] of Object.entries({ cjs: ".cjs", esm: ".mjs" })) {
      const root = createProject(APP_SOURCE);
      const outExtension = { ".js": extension };
      await buildWithEsbuild(root, { platform: "node", format, conditions, outExtension });
      assert.equal(runNode(`${root}/dist/main${extension}`), EXPECTED_OUTPUT);
    }
  });
}

test("esbuild: require and import give the same NotCoveredError", async () => {
  const root = createProject(`import { NotCoveredError } from "caniwin/positions";
    console.log(require("caniwin").NotCoveredError === NotCoveredError);`);
  await buildWithEsbuild(root, { platform: "node", outExtension: { ".js": ".cjs" } });
  assert.equal(runNode(`${root}/dist/main.cjs`), "true");
});

test("Rollup: a Node.js build runs", async () => {
  const root = createProject(APP_SOURCE);
  const bundle = await rollup({ input: `${root}/main.js`, plugins: [nodeResolve()] });
  await bundle.write({ file: `${root}/dist/main.cjs`, format: "cjs" });
  assert.equal(runNode(`${root}/dist/main.cjs`), EXPECTED_OUTPUT);
});

test("Node.js can require every entry point without a bundler", () => {
  const source = APP_SOURCE.replaceAll(/import (.*) from (.*);/g, "const $1 = require($2);");
  assert.equal(runNode("--eval", source), EXPECTED_OUTPUT);
});
