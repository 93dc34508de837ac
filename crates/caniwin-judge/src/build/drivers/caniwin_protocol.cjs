// The messages from the JavaScript driver to the judge. All output is written synchronously.

const fs = require("node:fs");

// Saved, because the loader replaces `process.exit` while the file's top-level code runs.
const exit = process.exit.bind(process);

function sendMessage(message) {
  fs.writeSync(1, `\n@caniwin@ ${message.split("\n")[0]}\n`);
}

/** Ends the process without a verdict, because the file may be correct. */
function exitAsUnsupported(reason) {
  sendMessage(`unsupported ${reason}`);
  exit(1);
}

module.exports = { exit, exitAsUnsupported, sendMessage };
