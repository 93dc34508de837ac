// Runs the top-level code of a JavaScript solution, as a script or as an ES module.

const { once } = require("node:events");
const fs = require("node:fs");
const { createRequire, registerHooks } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { exit, exitAsUnsupported, sendMessage } = require("./caniwin_protocol.cjs");

const [sourcePath, originalPath] = process.argv.slice(2);
const sourceText = fs.readFileSync(sourcePath, "utf8");
const requireFromOriginal = createRequire(originalPath);

/** Importing this module would run the file's tests. */
const TEST_RUNNER_MODULE = "node:test";
const SOLUTION_OR_CLASS_DEFINITION = /\bcan_?i_?win[\w$]*\s*=[^=]|\bclass\s+[\w$]+[^(]*\{/i;

let isLoaded = false;

/** Returns the line of the outermost stack frame of `error` that is in the file. */
function getLineNumber(error) {
  const frames = [...String(error?.stack).matchAll(/caniwin_solution\.js:(\d+)/g)];
  return frames.at(-1)?.[1];
}

/** Returns a substitute for a missing module. The file's tests may use it, but a case may not. */
function createStub(moduleName) {
  const handleUse = () => {
    if (isLoaded) exitAsUnsupported(`it needs the module ${moduleName}, which cannot be loaded`);
    return stub;
  };
  // A bound constructor supports both calls and `new`, and has no fixed `prototype` property.
  const target = Object.bind(null);
  const stub = new Proxy(target, { get: handleUse, apply: handleUse, construct: handleUse });
  return stub;
}

/** Loads `moduleName` as `require` in the user's file would, or returns a stub if that fails. */
function requireOrStub(moduleName) {
  try {
    if (moduleName !== TEST_RUNNER_MODULE) return requireFromOriginal(moduleName);
  } catch {
    // The note below reports the failure.
  }
  sendMessage(`note Left out on line ${getLineNumber(new Error())}: the module ${moduleName}`);
  return createStub(moduleName);
}

/** Defines the globals that LeetCode, CommonJS and test runners provide. */
function defineGlobals() {
  const commonJsModule = { exports: {} };
  Object.assign(globalThis, {
    module: commonJsModule,
    exports: commonJsModule.exports,
    require: Object.assign(requireOrStub, { resolve: requireFromOriginal.resolve }),
    __filename: originalPath,
    __dirname: path.dirname(originalPath),
  });
  for (const name of ["describe", "it", "test"]) globalThis[name] = createStub("jest");

  const setUnderscore = (value) =>
    Object.defineProperty(globalThis, "_", { value, writable: true });
  const loadLodash = () => {
    try {
      return requireFromOriginal("lodash");
    } catch {
      return exitAsUnsupported("it needs the package lodash, which is not installed");
    }
  };
  Object.defineProperty(globalThis, "_", {
    configurable: true,
    get: loadLodash,
    set: setUnderscore,
  });
  return commonJsModule;
}

/** Makes standard input appear empty, because it carries the cases. */
function hideStandardInput() {
  const { readFileSync } = fs;
  fs.readFileSync = (file, ...options) =>
    file === 0 || file === "/dev/stdin" ? "" : readFileSync(file, ...options);
}

/** Tolerates an `error` from top-level code, such as a test, unless it skips a solution. */
function handleLoadError(error) {
  const lineNumber = getLineNumber(error) ?? 1;
  const skippedLines = sourceText.split("\n").slice(lineNumber - 1);
  if (SOLUTION_OR_CLASS_DEFINITION.test(skippedLines.join("\n"))) throw error;
  sendMessage(`note Line ${lineNumber} failed to load, and the rest was not run: ${error}`);
}

function runScript(script, commonJsModule) {
  let isComplete = false;
  try {
    script.runInThisContext();
    isComplete = true;
  } catch (error) {
    handleLoadError(error);
  }
  return { evaluate: vm.runInThisContext, getExports: () => commonJsModule.exports, isComplete };
}

function createDataUrl(code) {
  return `data:text/javascript,${encodeURIComponent(code)}`;
}

/** Returns the URL of a module that exports a stub under every name that the file imports. */
function createStubModuleUrl(moduleName) {
  const importLists = sourceText.match(/\bimport\b[\w$\s,]*\{[^}]*\}/g) ?? [];
  const names = new Set([
    "default",
    ...(importLists.join().match(/(?<![\w$])[a-z_$][\w$]*/gi) ?? []),
  ]);
  const exportList = [...names].map((name) => `stub as ${name}`).join(", ");
  return createDataUrl(
    `const stub = caniwinCreateStub(${JSON.stringify(moduleName)}); export { ${exportList} };`,
  );
}

/** Makes `import(url)` load `text`, and replaces the imports that cannot be resolved with stubs. */
function registerModule(url, text) {
  globalThis.caniwinCreateStub = createStub;
  registerHooks({
    resolve(specifier, context, nextResolve) {
      if (specifier === url) return { url, shortCircuit: true };
      const isImportByFile = context.parentURL === url && context.conditions.includes("import");
      if (!isImportByFile) return nextResolve(specifier, context);
      try {
        if (specifier !== TEST_RUNNER_MODULE) return nextResolve(specifier, context);
      } catch {
        // The note below reports the failure.
      }
      const lineIndex = sourceText.split("\n").findIndex((line) => line.includes(specifier));
      sendMessage(`note Left out on line ${lineIndex + 1}: the module ${specifier}`);
      return { url: createStubModuleUrl(specifier), shortCircuit: true };
    },
    load(requestedUrl, context, nextLoad) {
      if (requestedUrl !== url) return nextLoad(requestedUrl, context);
      return { format: "module", source: text, shortCircuit: true };
    },
  });
}

/** Imports the file under its own URL, so that `import.meta` and relative imports work. */
async function runModule(scriptError) {
  const url = pathToFileURL(originalPath).href;
  // This cyclic import captures the namespace before the file runs. The exports then stay
  // accessible even if top-level code throws.
  const captureUrl = createDataUrl(
    `import * as namespace from ${JSON.stringify(url)}; globalThis.caniwinNamespace = namespace;`,
  );
  // `caniwinEvaluate` gives access to a solution that is not exported.
  const suffix = `;import ${JSON.stringify(captureUrl)};
    export function caniwinEvaluate(name) { return eval(name); }
    //# sourceURL=${path.basename(sourcePath)}`;
  registerModule(url, `${sourceText}\n${suffix}`);

  let isComplete = false;
  try {
    // The event loop runs dry if a top-level `await` waits for input.
    const importResult = import(url).then(() => true);
    isComplete = await Promise.race([importResult, once(process, "beforeExit").then(() => false)]);
  } catch (error) {
    if (!globalThis.caniwinNamespace) throw explainImportError(error, scriptError);
    handleLoadError(error);
  }
  const namespace = globalThis.caniwinNamespace;
  return { evaluate: namespace.caniwinEvaluate, getExports: () => namespace.default, isComplete };
}

/** Returns the error to show for a file that failed before it ran, with its line if possible. */
function explainImportError(importError, scriptError) {
  const hasModuleSyntax = /^\s*(import|export)\b/m.test(sourceText);
  if (scriptError && !hasModuleSyntax) return scriptError;
  // A SyntaxError from `import()` has no position, but the one from `node --check` has.
  const { spawnSync } = require("node:child_process");
  const options = { input: sourceText, encoding: "utf8" };
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--input-type=module", "--check"],
    options,
  );
  return status === 0 ? importError : stderr.replace("[stdin]", path.basename(sourcePath));
}

function isValidFunctionBody(text) {
  try {
    vm.compileFunction(text);
    return true;
  } catch {
    return false;
  }
}

/** Runs the file as Node.js would: as a module if it is an .mjs file or not a valid script. */
function runFile(commonJsModule) {
  if (path.extname(originalPath).toLowerCase() === ".mjs") return runModule();
  let script;
  try {
    script = new vm.Script(sourceText, { filename: sourcePath });
  } catch (scriptError) {
    if (isValidFunctionBody(sourceText)) exitAsUnsupported("it has a `return` at the top level");
    return runModule(scriptError);
  }
  return runScript(script, commonJsModule);
}

/**
 * Runs the file's top-level code.
 *
 * Returns the file's text, `evaluate(name)` to read a top-level binding, `getExports()` to read
 * `module.exports` or the default export, and `isComplete`, which is true if all the code ran.
 */
async function loadFile() {
  const commonJsModule = defineGlobals();
  hideStandardInput();
  // The file's own main code must not end the process.
  process.exit = () => {};
  process.on("uncaughtException", (error) => {
    sendMessage(`note Asynchronous top-level code failed: ${error}`);
  });
  const loadedFile = await runFile(commonJsModule);
  process.exit = exit;
  isLoaded = true;
  return { sourceText, ...loadedFile };
}

module.exports = { loadFile };
