import { execFileSync } from "node:child_process";

/** Runs Node.js with `args`, and returns its trimmed standard output. Throws on a non-zero exit. */
export function runNode(...args) {
  return execFileSync(process.execPath, args, { encoding: "utf8" }).trim();
}

/** Runs `source` as an ES module in a new process, and parses its standard output as JSON. */
export function evaluateModule(source, nodeFlags = []) {
  return JSON.parse(runNode(...nodeFlags, "--input-type=module", "--eval", source));
}
