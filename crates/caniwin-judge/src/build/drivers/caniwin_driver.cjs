// The judge's driver for JavaScript.
//
// Arguments: the judge's copy of the file, the user's file, a regex for the function's name, and
// the qualifier that its class must have, which may be empty.

const fs = require("node:fs");
const path = require("node:path");
const { Writable } = require("node:stream");
const { inspect } = require("node:util");
const { Worker, isMainThread } = require("node:worker_threads");
const { exit, exitAsUnsupported, sendMessage } = require("./caniwin_protocol.cjs");

const driverArguments = process.argv.slice(2);
const [sourcePath, , namePattern, qualifier] = driverArguments;
const nameRegex = new RegExp(`\\b${namePattern}\\b`, "g");

/** The heap is practically unlimited, because the judge enforces the memory limit. */
const RESOURCE_LIMITS = { stackSizeMb: 256, maxOldGenerationSizeMb: 1 << 16 };
const INPUT_BUFFER_BYTES = 4096;

/** Returns the result of `getValue`, or undefined if the binding is missing or uninitialised. */
function tryToRead(getValue) {
  try {
    return getValue();
  } catch {
    return undefined;
  }
}

/** Returns the functions and methods whose names match, as `{ name, ownerName, call }`. */
function findCandidates({ sourceText, evaluate, getExports }) {
  const readBinding = (name) => tryToRead(() => evaluate(name));
  const classNames = [...sourceText.matchAll(/\bclass\s+([\w$]+)/g)].map((match) => match[1]);
  const ownerNames = qualifier ? [qualifier] : ["Solution", ...classNames];
  const owners = ownerNames.map((ownerName) => [ownerName, readBinding(ownerName)]);
  if (!qualifier) owners.push(["", tryToRead(getExports)]);

  // Keyed by the function, because one function can be both declared and exported.
  const candidates = new Map();
  const addCandidate = (implementation, candidate) => {
    if (typeof implementation === "function") candidates.getOrInsert(implementation, candidate);
  };
  for (const name of new Set(sourceText.match(nameRegex))) {
    for (const [ownerName, owner] of owners) {
      const callOnInstance = (m, total) => new owner()[name](m, total);
      addCandidate(owner?.prototype?.[name], { name, ownerName, call: callOnInstance });
      addCandidate(owner?.[name], { name, ownerName, call: (m, total) => owner[name](m, total) });
    }
    if (!qualifier)
      addCandidate(readBinding(name), { name, ownerName: "", call: readBinding(name) });
  }
  // An exported function of any name is the solution, unless a specific one was requested.
  if (candidates.size === 0 && !qualifier && "can_i_win".match(nameRegex)) {
    const exported = tryToRead(getExports);
    addCandidate(exported, { name: "", ownerName: "", call: exported });
  }
  return [...candidates.values()];
}

/**
 * The solutions are the candidates with the shortest name, and among them the methods if there are
 * any. The other candidates are helpers. Returns the solution of the class `Solution`, or the first.
 */
function selectSolution(candidates) {
  const shortestLength = Math.min(...candidates.map(({ name }) => name.length));
  const shortest = candidates.filter(({ name }) => name.length === shortestLength);
  const methods = shortest.filter(({ ownerName }) => ownerName);
  const solutions = methods.length > 0 ? methods : shortest;
  const selected = solutions.find(({ ownerName }) => ownerName === "Solution") ?? solutions[0];
  if (solutions.length > 1) {
    const prefix = selected.ownerName ? `${selected.ownerName}.` : "";
    sendMessage(`selected ${solutions.length} ${prefix}${selected.name}`);
  }
  return selected.call;
}

/** Replaces the output streams. A worker's own streams would deliver prints after the answer. */
function makeOutputSynchronous() {
  const stream = new Writable({
    write(chunk, _encoding, callback) {
      fs.writeFileSync(1, chunk);
      callback();
    },
  });
  Object.defineProperties(process, { stdout: { value: stream }, stderr: { value: stream } });
  globalThis.console = new console.Console(stream);
}

function* readCases() {
  const buffer = Buffer.alloc(INPUT_BUFFER_BYTES);
  let partialLine = "";
  for (let size = fs.readSync(0, buffer); size > 0; size = fs.readSync(0, buffer)) {
    const lines = (partialLine + buffer.toString("latin1", 0, size)).split("\n");
    partialLine = lines.pop();
    for (const line of lines) yield line.split(" ").map(Number);
  }
}

async function runSolution() {
  makeOutputSynchronous();
  let loadedFile;
  try {
    loadedFile = await require("./caniwin_loader.cjs").loadFile();
    const candidates = findCandidates(loadedFile);
    if (candidates.length === 0) {
      sendMessage("no-solution");
      exit(1);
    }
    const solve = selectSolution(candidates);
    sendMessage("ready");
    for (const [m, total] of readCases()) sendMessage(inspect(solve(m, total)));
    exit(0);
  } catch (error) {
    console.error(String(error?.stack ?? error));
    if (error instanceof ReferenceError && loadedFile?.isComplete === false) {
      exitAsUnsupported("it needs a definition that follows top-level code which did not finish");
    }
    exit(1);
  }
}

if (isMainThread) {
  // The file must not write into the user's directory.
  process.chdir(path.dirname(sourcePath));
  // The stack size of the main thread cannot be changed.
  const options = {
    argv: driverArguments,
    resourceLimits: RESOURCE_LIMITS,
    stdout: true,
    stderr: true,
  };
  new Worker(__filename, options).on("exit", exit);
} else {
  runSolution();
}
