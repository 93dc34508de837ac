// The live region that tells a screen reader about picks and results.
import { createElement, getElement } from "../dom.js";
import {
  describeNewGame,
  describePickChanges,
  describeResult,
  describeSolverStatus,
} from "../messages.js";
import { isSameGame } from "../rules.js";

/** @import { BoardModel } from "../evaluation.js" */
/** @import { State } from "../state.js" */

/** @type {State | undefined} */
let lastAnnouncedState;

/** @param {string[]} sentences */
function announceSentences(sentences) {
  getElement("announcements").append(...sentences.map((text) => createElement("p", "", text)));
}

export function clearAnnouncements() {
  getElement("announcements").replaceChildren();
}

/**
 * Announces the changes since the last call, and the solver's status.
 * @param {BoardModel} model
 */
export function announceChanges({ state, solverStatus }) {
  if (lastAnnouncedState && isSameGame(lastAnnouncedState.rules, state.rules)) {
    announceSentences(describePickChanges(lastAnnouncedState, state));
  } else {
    announceSentences(describeNewGame(state));
  }
  lastAnnouncedState = state;
  if (solverStatus) announceSentences([describeSolverStatus(solverStatus)]);
}

/** @param {BoardModel} model */
export function announceResult(model) {
  announceSentences(describeResult(model));
}
