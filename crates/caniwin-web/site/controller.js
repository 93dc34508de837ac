// Owns the state. Every action updates it, renders it, starts the solver and writes the URL.
import { Evaluation } from "./evaluation.js";
import { createGame, findMapCell, isSameGame } from "./rules.js";
import { closeSheet, openSheet, resumeSheet, stopSheet } from "./sheet-solver.js";
import { appendPick, isUserTurn, startsWithPicks, truncatePicks } from "./state.js";
import { formatFragment, parseFragment } from "./url-state.js";
import { renderControls } from "./views/controls.js";
import { fillForm } from "./views/form.js";
import {
  DEFAULT_STATE,
  focusGame,
  renderHeading,
  renderLinkProblems,
  scrollToLinkedGame,
} from "./views/heading.js";
import { renderMap, selectMapCell } from "./views/map.js";
import { setSheetConcealed } from "./views/sheet.js";

/** @import { Rules } from "./rules.js" */
/** @import { PickHistory, Settings, State } from "./state.js" */

/** The `history.state` of an entry that the page has shown, which a newly followed link lacks. */
const VISITED_MARKER = "visited";

let state = DEFAULT_STATE;
/** The rules that the views show. @type {Rules | undefined} */
let renderedRules;
/** The longest continuation of `state` that has been played. @type {PickHistory} */
let redoHistory = state;
/** The fragment of the current entry in the browser's history. */
let savedFragment = "";
/** Whether the next write to the browser's history adds an entry, instead of replacing one. */
let needsHistoryEntry = false;
/** @type {Evaluation} */
let evaluation;

function getPosition() {
  return createGame(state.rules).state(state.picks);
}

/** Returns the number of picks before the user's last pick. It is negative if there is none. */
function getUndoPickCount() {
  const lastTurn = state.picks.length - 1;
  return isUserTurn(state, lastTurn) ? lastTurn : lastTurn - 1;
}

/** @param {Rules} rules */
function renderRules(rules) {
  renderedRules = rules;
  renderHeading(rules);
  fillForm(rules);
  const cell = findMapCell(rules);
  if (cell) {
    selectMapCell(cell);
    closeSheet();
  } else {
    openSheet(rules);
  }
}

/**
 * Applies `change`, and renders everything that needs no solving.
 * @param {Partial<State>} change
 */
function updateState(change) {
  state = { ...state, ...change };
  const isNewGame = !renderedRules || !isSameGame(renderedRules, state.rules);
  if (isNewGame || !startsWithPicks(redoHistory, state)) redoHistory = state;

  const { isOver } = getPosition();
  const isOutcomeHidden = !state.showHints && !isOver;
  renderMap(state.mapRowCount, isOutcomeHidden ? findMapCell(state.rules) : undefined);
  setSheetConcealed(isOutcomeHidden);
  if (isNewGame) renderRules(state.rules);
  renderControls(state, {
    undo: getUndoPickCount() >= 0,
    redo: redoHistory.picks.length > state.picks.length,
    restart: state.picks.length > 0,
    "best-pick": !isOver && isUserTurn(state),
  });
}

/** Writes the state to the browser's history, where a pick and its reply share one entry. */
function saveState() {
  const fragment = formatFragment(state);
  if (fragment === savedFragment) return;
  if (needsHistoryEntry) history.pushState(VISITED_MARKER, "", fragment);
  else history.replaceState(VISITED_MARKER, "", fragment);
  savedFragment = fragment;
  needsHistoryEntry = false;
}

function startEvaluation({ playBestPick = false } = {}) {
  evaluation = new Evaluation(state, { onPick: updateState, onRender: saveState, playBestPick });
  evaluation.run();
}

/**
 * Makes a change that the browser's Back button undoes.
 * @param {Partial<State>} change
 */
function navigate(change) {
  needsHistoryEntry = true;
  updateState(change);
  startEvaluation();
}

/**
 * Changes a setting that the Back button does not undo.
 * @param {Partial<Pick<Settings, "level" | "showHints">>} change
 */
export function setPreference(change) {
  saveState();
  needsHistoryEntry = false;
  updateState(change);
  startEvaluation();
}

/**
 * The map is not part of the game, so a running solve continues.
 * @param {number} mapRowCount
 */
export function setMapRowCount(mapRowCount) {
  saveState();
  needsHistoryEntry = false;
  updateState({ mapRowCount });
  saveState();
}

/** @param {string} userSide */
export function setUserSide(userSide) {
  navigate({ userSide });
}

/**
 * Starts a game with the current settings.
 * @param {Rules} rules
 */
export function openGame(rules) {
  renderLinkProblems({ problems: [] });
  navigate({ rules, picks: [], pickers: "" });
  focusGame();
}

/** @param {number} total */
export function openTotal(total) {
  openGame({ ...state.rules, total });
}

/** @param {number} pick */
export function playPick(pick) {
  // The tiles are rendered with the solver's result, so they can briefly lag behind the state.
  if (isUserTurn(state) && getPosition().picks.includes(pick)) navigate(appendPick(state, pick));
}

export function playBestPick() {
  needsHistoryEntry = true;
  startEvaluation({ playBestPick: true });
}

export function undoTurn() {
  navigate(truncatePicks(state, getUndoPickCount()));
}

export function redoTurn() {
  const picksPerTurn = state.userSide === "both" ? 1 : 2;
  navigate(truncatePicks(redoHistory, state.picks.length + picksPerTurn));
}

export function restartGame() {
  navigate(truncatePicks(state, 0));
}

export function stopSolving() {
  evaluation.stop();
  stopSheet();
}

export function resumeSolving() {
  evaluation.run();
  resumeSheet();
}

export function getStateUrl() {
  return new URL(formatFragment(state), location.href).href;
}

/**
 * Loads the state from the URL.
 * @param {{ keepPreferences: boolean }} options True after Back or Forward.
 */
export function loadUrlState({ keepPreferences }) {
  const parsed = parseFragment(location.hash || formatFragment(DEFAULT_STATE));
  const linkedState = parsed.state ?? DEFAULT_STATE;
  renderLinkProblems(parsed);
  savedFragment = formatFragment(linkedState);
  needsHistoryEntry = false;
  const { level, showHints, mapRowCount } = keepPreferences ? state : linkedState;
  updateState({ ...linkedState, level, showHints, mapRowCount });
  startEvaluation();

  if (history.state !== VISITED_MARKER) {
    history.replaceState(VISITED_MARKER, "");
    if (location.hash) scrollToLinkedGame();
  }
}
