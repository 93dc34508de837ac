// Starts the page: connects each control to the controller, and loads the state from the URL.
import { installActivationGuard } from "./activation-guard.js";
import * as controller from "./controller.js";
import { addButtonListener, getElement, getInput } from "./dom.js";
import { convertToRules } from "./rules.js";
import { resumeSheet, stopSheet } from "./sheet-solver.js";
import { copyLink, initializeControls } from "./views/controls.js";
import { focusForm, initializeForm } from "./views/form.js";
import { initializeGameLinks } from "./views/heading.js";
import { focusMap, initializeMap } from "./views/map.js";

/** The action for each `value` of a button in `ACTION_CONTAINERS`. @type {Record<string, () => void>} */
const ACTIONS = {
  "focus-map": focusMap,
  "focus-form": focusForm,
  undo: controller.undoTurn,
  redo: controller.redoTurn,
  restart: controller.restartGame,
  "best-pick": controller.playBestPick,
  "copy-link": () => copyLink(controller.getStateUrl()),
  print: () => print(),
  stop: controller.stopSolving,
  resume: controller.resumeSolving,
  "play-both-sides": () => controller.setUserSide("both"),
  "stop-sheet": stopSheet,
  "resume-sheet": resumeSheet,
};
const ACTION_CONTAINERS = ["shortcuts", "actions", "solver-button", "sheet-button"];

installActivationGuard();
for (const id of ACTION_CONTAINERS) addButtonListener(id, (action) => ACTIONS[action]());
addButtonListener("tiles", (pick) => controller.playPick(Number(pick)));
addButtonListener("totals", (total) => controller.openTotal(Number(total)));
getInput("hints").addEventListener("change", () => {
  controller.setPreference({ showHints: getInput("hints").checked });
});
initializeControls({
  onUserSide: controller.setUserSide,
  onLevel: (level) => controller.setPreference({ level }),
  onMapRowCount: controller.setMapRowCount,
});
initializeGameLinks(controller.openGame);
initializeForm(controller.openGame);
initializeMap((cell) => controller.openGame(convertToRules(cell)));

// An entry that already has a state was reached with Back or Forward, not by following a link.
addEventListener("popstate", ({ state }) => {
  controller.loadUrlState({ keepPreferences: state !== null });
});

getElement("loading-notice").remove();
document.body.classList.remove("loading");
controller.loadUrlState({ keepPreferences: false });
