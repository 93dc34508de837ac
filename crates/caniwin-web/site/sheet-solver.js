// Solves the strategy sheet: who wins each total with a game's numbers, and by which first picks.
import { getRulesKey } from "./rules.js";
import { SolverClient, SolverError } from "./solver-client.js";
import { renderSheet, showSheetProgress } from "./views/sheet.js";

/** @import { Totals } from "caniwin/solver" */
/** @import { Rules } from "./rules.js" */
/** @import { Failure } from "./worker.js" */

/**
 * @typedef {Totals["totals"][number]} SheetRow
 *
 * @typedef {object} Sheet
 * @property {Rules} rules The rules of the open game.
 * @property {number} lastTotal The total to solve up to.
 * @property {SheetRow[]} rows The solved totals, from 1 up.
 * @property {"solving" | "stopped" | "finished"} status
 * @property {Failure} [failure] Why the total after `rows` could not be solved.
 * @property {string} [patternSummary] With reuse: the library's description of the losing totals.
 * @property {number} [periodLength] Set if `rows` ends with one period, which repeats for ever.
 */

/** Without reuse, the sheet extends past the game's total to the next multiple of this. */
const TOTAL_STEP = 20;
const MAX_TOTAL = 1000;
const MEMORY_LIMIT = 128 * 2 ** 20;

// The sheet has its own worker, so that it never delays a pick.
const solver = new SolverClient(MEMORY_LIMIT);
/** @type {Sheet | undefined} */
let currentSheet;

/** @param {Rules} rules */
function getLastTotal({ total, reuse }) {
  if (reuse) return MAX_TOTAL;
  const stepCount = Math.floor(Math.max(total, 0) / TOTAL_STEP) + 1;
  return Math.min(stepCount * TOTAL_STEP, MAX_TOTAL);
}

/**
 * Returns the number of rows up to the end of the first period of the winning picks, or `undefined`
 * if `rows` is too short to show it.
 * @param {SheetRow[]} rows
 * @param {{ start: number, length: number }} period The period of the outcomes.
 * @param {Rules["numbers"]} numbers
 */
function countRowsThroughPeriod(rows, period, numbers) {
  // Winning picks depend on the outcomes one pick lower, so they repeat from this total at the latest.
  let start = period.start + (Array.isArray(numbers) ? Math.max(...numbers) : numbers);
  if (start + period.length - 1 > rows.length) return undefined;
  /** @param {number} total */
  const getPicksKey = (total) => rows[total - 1].winningPicks.join();
  while (start > 1 && getPicksKey(start - 1) === getPicksKey(start - 1 + period.length)) start--;
  return start + period.length - 1;
}

/**
 * With reuse, one request solves every total and finds the period.
 * @param {Sheet} sheet
 */
async function solvePeriodicSheet(sheet) {
  const query = { rules: { ...sheet.rules, total: sheet.lastTotal }, picks: [] };
  const result = await solver.sendRequest("solveTotals", query, showSheetProgress);
  const { totals, period } = result;
  const rowCount = period && countRowsThroughPeriod(totals, period, sheet.rules.numbers);
  sheet.patternSummary = result.summary;
  sheet.rows = rowCount ? totals.slice(0, rowCount) : totals;
  sheet.periodLength = rowCount ? period.length : undefined;
}

/**
 * Without reuse, each total is a separate solve. They run from the smallest up, so the sheet has
 * every total that fits in memory, and keeps its rows when it is stopped.
 * @param {Sheet} sheet
 */
async function solveEachTotal(sheet) {
  while (sheet.rows.length < sheet.lastTotal) {
    const solvedCount = sheet.rows.length;
    const query = { rules: { ...sheet.rules, total: solvedCount + 1 }, picks: [] };
    /** @param {number} fraction */
    const onProgress = (fraction) => showSheetProgress((solvedCount + fraction) / sheet.lastTotal);
    sheet.rows.push(await solver.sendRequest("solveOpening", query, onProgress));
    onProgress(1);
    renderSheet(sheet);
  }
}

/** @param {Sheet} sheet */
async function solveSheet(sheet) {
  sheet.status = "solving";
  renderSheet(sheet);
  try {
    await (sheet.rules.reuse ? solvePeriodicSheet(sheet) : solveEachTotal(sheet));
  } catch (error) {
    if (!(error instanceof SolverError)) throw error;
    sheet.failure = error.failure;
  }
  solver.terminate();
  sheet.status = "finished";
  renderSheet(sheet);
}

/**
 * Shows the sheet for `rules`. A game that differs only in its total keeps the solved rows.
 * @param {Rules} rules
 */
export function openSheet(rules) {
  const lastTotal = getLastTotal(rules);
  /** @param {Rules} rules */
  const getSheetKey = (rules) => getRulesKey({ ...rules, total: 0 });
  if (!currentSheet || getSheetKey(currentSheet.rules) !== getSheetKey(rules)) {
    solver.terminate();
    currentSheet = { rules, lastTotal, rows: [], status: "solving" };
    solveSheet(currentSheet);
    return;
  }
  const needsMoreRows = lastTotal > currentSheet.lastTotal && !currentSheet.failure;
  currentSheet.rules = rules;
  if (needsMoreRows) currentSheet.lastTotal = lastTotal;
  if (needsMoreRows && currentSheet.status !== "solving") solveSheet(currentSheet);
  else renderSheet(currentSheet);
}

export function closeSheet() {
  solver.terminate();
  currentSheet = undefined;
  renderSheet(undefined);
}

export function stopSheet() {
  if (currentSheet?.status !== "solving") return;
  solver.terminate();
  currentSheet.status = "stopped";
  renderSheet(currentSheet);
}

export function resumeSheet() {
  if (currentSheet?.status === "stopped") solveSheet(currentSheet);
}
