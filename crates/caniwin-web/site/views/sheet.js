// The strategy sheet: one cell for each total, with the first player's winning picks.
import { ENDINGS } from "caniwin/solver";
import { advanceProgress, createElement, getElement, resetProgress, setAria } from "../dom.js";
import { describeCopies, describeSheetStatus, summarizeSheet } from "../messages.js";
import { formatNumbers, formatRanges } from "../numbers.js";

/** @import { Sheet, SheetRow } from "../sheet-solver.js" */

/** @type {Sheet | undefined} */
let renderedSheet;

/** @param {SheetRow} row */
function createCell({ total, outcome, winningPicks }) {
  const advice = outcome === "win" ? `pick ${formatRanges(winningPicks).join(", ")}` : outcome;
  const totalLabel = createElement("b", "", String(total));
  const cell = createElement(
    "button",
    outcome,
    totalLabel,
    " ",
    createElement("small", "", advice),
  );
  cell.value = String(total);
  return cell;
}

/**
 * Returns the open game's total, reduced by whole periods if it lies beyond a periodic sheet.
 * @param {Sheet} sheet
 */
function getEquivalentTotal({ rules: { total }, rows, periodLength }) {
  if (!periodLength || total <= rows.length) return total;
  return total - periodLength * Math.ceil((total - rows.length) / periodLength);
}

/** @param {Sheet} sheet */
function renderStatus(sheet) {
  const isSolving = sheet.status === "solving";
  setAria(getElement("sheet"), "busy", isSolving);
  getElement("sheet-status").textContent = describeSheetStatus(sheet);
  getElement("sheet-progress").hidden = !isSolving;
  if (!isSolving) resetProgress("sheet-progress");
  const button = /** @type {HTMLButtonElement} */ (getElement("sheet-button"));
  button.hidden = sheet.status === "finished";
  button.value = isSolving ? "stop-sheet" : "resume-sheet";
  const label = isSolving ? "Stop" : "Go on";
  // This runs for every solved total, and must not replace the label while it is being pressed.
  if (button.textContent !== label) button.textContent = label;
}

/**
 * Renders `sheet`, or hides the section if it is `undefined`. Rows are only ever added to a sheet.
 * @param {Sheet | undefined} sheet
 */
export function renderSheet(sheet) {
  const cells = getElement("totals");
  if (sheet !== renderedSheet) {
    cells.replaceChildren();
    resetProgress("sheet-progress");
  }
  renderedSheet = sheet;
  getElement("sheet").hidden = !sheet;
  if (!sheet) return;

  const { rules, rows } = sheet;
  const numbers = formatNumbers(rules.numbers);
  getElement("sheet-title").textContent = `Who wins each total, with the numbers ${numbers}`;
  getElement("sheet-rules").textContent = `${describeCopies(rules)} ${ENDINGS[rules.ending]}`;
  renderStatus(sheet);

  const equivalentTotal = getEquivalentTotal(sheet);
  cells.append(...rows.slice(cells.children.length).map(createCell));
  cells.querySelector("[aria-current]")?.removeAttribute("aria-current");
  cells.children[equivalentTotal - 1]?.setAttribute("aria-current", "true");
  getElement("sheet-summary").textContent = summarizeSheet(sheet, equivalentTotal);
}

/**
 * Hides the strategy on the screen. It is still printed.
 * @param {boolean} isConcealed
 */
export function setSheetConcealed(isConcealed) {
  getElement("sheet").classList.toggle("concealed", isConcealed);
}

/** @param {number} fraction */
export function showSheetProgress(fraction) {
  advanceProgress("sheet-progress", fraction);
}
