// The board: the headline, the solver's status, the running total and the lists of picks.
import { advanceProgress, createElement, getElement, resetProgress, setAria } from "../dom.js";
import { describeBlunders, formatHeadline, formatStatus, getWinningSide } from "../messages.js";
import { isSameGame } from "../rules.js";
import { getSide, sumPicks } from "../state.js";
import { announceChanges } from "./announcer.js";
import { renderTiles } from "./tiles.js";

/** @import { BoardModel, SolverStatus } from "../evaluation.js" */
/** @import { Rules } from "../rules.js" */
/** @import { State } from "../state.js" */
/** @import { Blunder } from "../worker.js" */

/** @type {Rules | undefined} */
let renderedRules;

/** @param {BoardModel} model */
function renderHeadline(model) {
  const outcome = model.position.result ?? model.analysis?.outcome ?? "draw";
  const headline = getElement("headline");
  headline.className = outcome === "draw" ? "" : getWinningSide(model.state, outcome);
  headline.textContent = formatHeadline(model);
  getElement("status").textContent = formatStatus(model);
}

/** @param {SolverStatus | undefined} status */
function selectSolverAction(status) {
  if (status?.kind === "solving") return { value: "stop", label: "Stop" };
  if (status?.kind === "stopped") return { value: "resume", label: "Go on" };
  // The game can continue after any other failure.
  if (status?.method === "chooseReply")
    return { value: "play-both-sides", label: "Play both sides" };
  return undefined;
}

/** @param {SolverStatus | undefined} status */
function renderSolverControls(status) {
  const action = selectSolverAction(status);
  const button = /** @type {HTMLButtonElement} */ (getElement("solver-button"));
  if (action) {
    button.value = action.value;
    button.textContent = action.label;
  } else if (document.activeElement === button) {
    getElement("game-title").focus({ preventScroll: true });
  }
  button.hidden = !action;
  getElement("solver-progress").hidden = status?.kind !== "solving";
}

/** @param {State} state */
function renderRunningTotal({ rules: { total }, picks }) {
  const sum = sumPicks(picks);
  const segments = picks.map((pick, turn) => {
    const segment = createElement("i", getSide(turn));
    segment.style.width = `${(100 * pick) / Math.max(total, sum)}%`;
    return segment;
  });
  const bar = getElement("total-bar");
  bar.replaceChildren(...segments);
  setAria(bar, "valuemax", Math.max(total, 0));
  setAria(bar, "valuenow", Math.max(Math.min(sum, total), 0));
  setAria(bar, "valuetext", `${sum} of ${total}`);
  getElement("running-total").replaceChildren(createElement("b", "", String(sum)), ` of ${total}`);
}

/**
 * Creates a list item for each of `picks`, with the running total after it.
 * @param {number[]} earlierPicks The picks that precede `picks`.
 * @param {number[]} picks
 * @param {Blunder[]} [blunders]
 */
function createPickItems(earlierPicks, picks, blunders = []) {
  const blunderTurns = new Set(blunders.map(({ turn }) => turn));
  let sum = sumPicks(earlierPicks);
  return picks.map((pick, index) => {
    const turn = earlierPicks.length + index;
    const side = getSide(turn);
    sum += pick;
    return createElement(
      "li",
      side,
      createElement("span", "visually-hidden", `${side} player: `),
      createElement("b", blunderTurns.has(turn) ? "chip blunder" : "chip", String(pick)),
      createElement("span", "visually-hidden", ", making "),
      createElement("span", "", String(sum)),
    );
  });
}

/** @param {BoardModel} model */
function renderPickHistory({ state, blunders }) {
  const items = createPickItems([], state.picks, blunders);
  if (items.length === 0) items.push(createElement("li", "muted", "None yet."));
  getElement("pick-history").replaceChildren(...items);
}

/** @param {BoardModel} model */
function renderBestLine({ state, analysis }) {
  const bestLine = analysis?.line ?? [];
  const items = createPickItems(state.picks, bestLine);
  const omittedCount = (analysis?.distance ?? 0) - bestLine.length;
  if (omittedCount > 0) items.push(createElement("li", "", `and ${omittedCount} more`));
  getElement("best-line").replaceChildren(...items);
  getElement("best-line-block").hidden = bestLine.length === 0;
}

/** @param {BoardModel} model */
export function renderBoard(model) {
  renderedRules = model.state.rules;
  renderHeadline(model);
  renderSolverControls(model.solverStatus);
  renderRunningTotal(model.state);
  renderTiles(model);
  renderPickHistory(model);
  renderBestLine(model);
  const reviewItems = describeBlunders(model).map((text) => createElement("li", "", text));
  getElement("review").replaceChildren(...reviewItems);
  getElement("hint-legend").hidden = !model.state.showHints || model.position.isOver;
  announceChanges(model);
}

/** @param {Rules} rules */
export function isGameRendered(rules) {
  return renderedRules !== undefined && isSameGame(renderedRules, rules);
}

/** @param {boolean} isBusy */
export function setBoardBusy(isBusy) {
  setAria(getElement("game"), "busy", isBusy);
  if (isBusy) resetProgress("solver-progress");
}

/** @param {number} fraction */
export function showBoardProgress(fraction) {
  advanceProgress("solver-progress", fraction);
}
