import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Launches the browser at $CHROMIUM or, if that is unset, the `chromium` on the PATH. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}
