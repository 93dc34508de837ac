// The sentences that the page shows, and that it announces to screen readers.
import { ENDINGS } from "caniwin/solver";
import { formatNumbers, formatRanges } from "./numbers.js";
import { getSide, isUserTurn, Picker, sumPicks } from "./state.js";

/** @import { Outcome } from "caniwin" */
/** @import { RankedPick } from "caniwin/solver" */
/** @import { BoardModel, SolverStatus } from "./evaluation.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Sheet } from "./sheet-solver.js" */
/** @import { State } from "./state.js" */
/** @import { Failure } from "./worker.js" */

/** The sentence for each outcome of an opening. */
export const OUTCOME_SENTENCES = {
  win: "The first player wins.",
  loss: "The second player wins.",
  draw: "Nobody can reach the total.",
};

/** For each solver method: the text while it runs, and the start of the text after it fails. */
const METHOD_TEXTS = {
  analyze: { solving: "Solving…", failed: "No hints" },
  findBestPick: { solving: "Solving…", failed: "No best pick" },
  chooseReply: { solving: "The computer is thinking…", failed: "No reply" },
  findBlunders: { solving: "Reviewing…", failed: "No review" },
};

// These are created once, because loading a locale takes longer than a pick.
const OR_LIST = new Intl.ListFormat("en-GB", { type: "disjunction" });
const AND_LIST = new Intl.ListFormat("en-GB", { type: "conjunction" });

/** @param {string} text */
export function capitalize(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {...string} sentences Empty ones are skipped. */
function joinSentences(...sentences) {
  return sentences.filter((sentence) => sentence !== "").join(" ");
}

// Rules

/** @param {Pick<Rules, "numbers" | "total">} rules */
export function formatGameTitle({ numbers, total }) {
  return `Numbers ${formatNumbers(numbers)}, total ${total}`;
}

/** @param {Rules} rules */
export function describeCopies({ numbers, copies, reuse }) {
  if (reuse) return "Any number can be picked again and again.";
  if (Array.isArray(numbers) && new Set(numbers).size < numbers.length) {
    const cards = copies === 1 ? "one card" : `${copies} cards`;
    return `Both players share ${cards} for each entry in the list.`;
  }
  if (copies === 1) return "Each number can be picked once.";
  return `Both players share ${copies} of each number.`;
}

/** @param {Rules} rules */
export function describeRules(rules) {
  return [
    `Take turns picking from ${formatNumbers(rules.numbers)}. All picks add up towards ${rules.total}.`,
    describeCopies(rules),
    ENDINGS[rules.ending],
  ];
}

// The board

/**
 * @param {string} picker A `Picker` code.
 * @param {number} turn
 */
function formatPlayerName(picker, turn) {
  if (picker === Picker.USER) return "You";
  if (picker === Picker.COMPUTER) return "The computer";
  return `The ${getSide(turn)} player`;
}

/**
 * Returns the side that wins if the player to move in `state` has `outcome`.
 * @param {State} state
 * @param {Outcome | null} outcome A win or a loss.
 */
export function getWinningSide({ picks }, outcome) {
  return getSide(outcome === "win" ? picks.length : picks.length + 1);
}

/**
 * Names the winner of a finished game, with the sides as they were at its last pick.
 * @param {BoardModel} model
 */
function formatWinnerName({ state, position }) {
  const lastTurn = state.picks.length - 1;
  const lastPicker = state.pickers[lastTurn];
  if (position.result === "loss") return formatPlayerName(lastPicker, lastTurn);
  if (lastPicker === Picker.USER) return "The computer";
  if (lastPicker === Picker.COMPUTER) return "You";
  return formatPlayerName(lastPicker, lastTurn + 1);
}

/** @param {BoardModel} model */
function describeTurn({ state, solverStatus }) {
  if (state.userSide === "both") return `The ${getSide(state.picks.length)} player is to pick.`;
  if (isUserTurn(state)) return "Your turn: pick a number.";
  const isSolving = !solverStatus || solverStatus.kind === "solving";
  return isSolving ? "The computer is to pick." : "The computer has not picked.";
}

/**
 * Returns the result of the game, or else who can force a win, or else whose turn it is.
 * @param {BoardModel} model
 */
export function formatHeadline(model) {
  const { state, position, analysis, openingOutcome } = model;
  if (position.result === "draw") return "A draw.";
  if (position.isOver && state.picks.length === 0) return "Over before the first pick.";
  if (position.isOver) return `${formatWinnerName(model)} won.`;
  if (!analysis) return openingOutcome ? OUTCOME_SENTENCES[openingOutcome] : describeTurn(model);
  const { outcome, distance } = analysis;
  if (distance === null) return OUTCOME_SENTENCES.draw;
  const unit = distance === 1 ? "pick" : "picks";
  return `The ${getWinningSide(state, outcome)} player wins in ${distance} ${unit}.`;
}

/** @param {BoardModel} model A finished game. */
function describeGameEnd({ state, position }) {
  if (position.result === "draw") return OUTCOME_SENTENCES.draw;
  const isTotalReached = position.remaining <= 0;
  if (state.picks.length === 0) {
    const cause = isTotalReached
      ? `A total of ${state.rules.total} is already reached`
      : "No number can be picked";
    const winner = getWinningSide(state, position.result);
    return `${cause}, which counts as a win for the ${winner} player.`;
  }
  if (!isTotalReached) return "No number can follow that, so it wins.";
  return `That reaches the total, so it ${position.result === "loss" ? "wins" : "loses"}.`;
}

/**
 * Returns what the headline omits: why the game is over, or whose turn it is.
 * @param {BoardModel} model
 */
function formatHeadlineDetail(model) {
  if (model.position.isOver) return describeGameEnd(model);
  return model.analysis || model.openingOutcome ? describeTurn(model) : "";
}

/**
 * @param {State} state
 * @param {number} turn
 */
function describePick({ picks, pickers }, turn) {
  return `${formatPlayerName(pickers[turn], turn)} picked ${picks[turn]}.`;
}

/** @param {number} bytes */
function formatByteCount(bytes) {
  if (bytes < 1e9) return `${Math.ceil(bytes / 1e6)} MB`;
  if (bytes < 1e12) return `${Math.ceil(bytes / 1e8) / 10} GB`;
  return "terabytes";
}

/** @param {Failure} failure */
function describeFailure(failure) {
  if (failure.kind !== "memory") {
    return failure.kind === "limit" ? "the game is too large" : "the solver could not run";
  }
  if (!failure.requiredBytes) return "too little memory";
  return `too little memory (${formatByteCount(failure.requiredBytes)} needed)`;
}

/** @param {SolverStatus | undefined} status */
export function describeSolverStatus(status) {
  if (!status) return "";
  if (status.kind === "stopped") return "Stopped.";
  if (status.kind === "solving") return METHOD_TEXTS[status.method].solving;
  return `${METHOD_TEXTS[status.method].failed}: ${describeFailure(status.failure)}.`;
}

/**
 * Returns the line under the headline. It always starts with the last pick.
 * @param {BoardModel} model
 */
export function formatStatus(model) {
  const pickCount = model.state.picks.length;
  const lastPick = pickCount > 0 ? describePick(model.state, pickCount - 1) : "";
  const detail = describeSolverStatus(model.solverStatus) || formatHeadlineDetail(model);
  return joinSentences(lastPick, detail) || "No picks yet.";
}

/** @param {RankedPick} rankedPick */
export function formatHint({ outcome, distance }) {
  return distance === null ? outcome : `${outcome} in ${distance}`;
}

/**
 * Returns the sentences of the review of a finished game.
 * @param {BoardModel} model
 */
export function describeBlunders({ state, blunders }) {
  if (!blunders) return [];
  if (blunders.length === 0) return ["Nobody threw a win away."];
  const explanations = blunders.flatMap(({ turn, winningPicks }) => {
    if (!winningPicks) return [];
    const player = formatPlayerName(state.pickers[turn], turn);
    const sum = sumPicks(state.picks.slice(0, turn));
    const alternatives = OR_LIST.format(formatRanges(winningPicks));
    return `${player} threw a win away at ${sum}, by picking ${state.picks[turn]} instead of ${alternatives}.`;
  });
  if (explanations.length === blunders.length) return explanations;
  return [
    `A win was thrown away ${blunders.length} times. Here are the last ${explanations.length}.`,
    ...explanations,
  ];
}

// Screen readers

/**
 * @param {State} state
 * @param {number} pickCount
 */
function describeSum({ picks, rules }, pickCount) {
  return `That makes ${sumPicks(picks.slice(0, pickCount))} of ${rules.total}.`;
}

/** @param {State} state */
export function describeNewGame(state) {
  const rules = joinSentences(...describeRules(state.rules));
  return state.picks.length > 0 ? [rules, describeSum(state, state.picks.length)] : [rules];
}

/**
 * Describes the picks that were taken back and made between two states of one game.
 * @param {State} oldState
 * @param {State} state
 */
export function describePickChanges(oldState, state) {
  const changedTurn = oldState.picks.findIndex((pick, turn) => pick !== state.picks[turn]);
  const commonCount = changedTurn < 0 ? oldState.picks.length : changedTurn;
  const sentences = [];
  if (commonCount < oldState.picks.length) {
    const undonePicks = oldState.picks.slice(commonCount).join(", ");
    sentences.push(`Took back ${undonePicks}. ${describeSum(state, commonCount)}`);
  }
  for (let turn = commonCount; turn < state.picks.length; turn++) {
    sentences.push(`${describePick(state, turn)} ${describeSum(state, turn + 1)}`);
  }
  return sentences;
}

/** @param {BoardModel} model */
export function describeResult(model) {
  const summary = joinSentences(formatHeadline(model), formatHeadlineDetail(model));
  return [summary, ...describeBlunders(model)];
}

// The strategy sheet

/** @param {Sheet} sheet */
export function describeSheetStatus({ status, rows, failure }) {
  if (status === "solving") return "Solving…";
  if (status === "stopped") return "Stopped.";
  if (!failure) return "";
  const cause = failure.kind === "error" ? "could not be solved" : "is too large for the sheet";
  return `The total ${rows.length + 1} ${cause}.`;
}

/** @param {Sheet["rows"]} rows */
function describeOutcomes(rows) {
  if (rows.length === 0) return "";
  const losingTotals = rows.filter((row) => row.outcome === "loss").map((row) => row.total);
  const losses =
    losingTotals.length === 0
      ? "never loses"
      : `loses at ${AND_LIST.format(formatRanges(losingTotals))}`;
  const firstDraw = rows.find((row) => row.outcome === "draw");
  const draws = firstDraw ? `From ${firstDraw.total} on, nobody can reach the total: a draw.` : "";
  return joinSentences(`Up to ${rows.length}, the first player ${losses}.`, draws);
}

/**
 * @param {Sheet} sheet
 * @param {number} equivalentTotal The total on the sheet that is played like the open game's.
 */
export function summarizeSheet({ rules, rows, patternSummary, periodLength }, equivalentTotal) {
  const outcomes = patternSummary ?? describeOutcomes(rows);
  if (!periodLength) return outcomes;
  const repetition = `The totals ${rows.length - periodLength + 1} to ${rows.length} then repeat`;
  if (equivalentTotal === rules.total) return `${outcomes} ${repetition}.`;
  return `${outcomes} ${repetition}, so ${rules.total} is played like ${equivalentTotal}.`;
}
