// The map's cursor and its input. The cursor, the loupe and the read-out always show one cell, and
// that is the cell that a click, Enter or "Play this game" opens.
import { probeOpening } from "caniwin";
import { addButtonListener, getElement, setAria } from "../dom.js";
import { formatGameTitle, OUTCOME_SENTENCES } from "../messages.js";
import { drawChart, drawCursor, findCellAtPointer, getColumnCount } from "./map-chart.js";

/** @import { Opening } from "../rules.js" */

/** The cursor's movement for each key. @type {Record<string, Opening>} */
const KEY_OFFSETS = {
  ArrowUp: { m: -1, total: 0 },
  ArrowDown: { m: 1, total: 0 },
  ArrowLeft: { m: 0, total: -1 },
  ArrowRight: { m: 0, total: 1 },
  PageUp: { m: 0, total: -10 },
  PageDown: { m: 0, total: 10 },
};
const OPEN_KEYS = ["Enter", " "];
/** A mouse that rests on a cell for this long selects it. A mouse that only passes over does not. */
const HOVER_SELECT_DELAY_MS = 100;

let rowCount = 0;
/** The selected cell. It may lie outside a map with few rows. @type {Opening} */
let selectedCell = { m: 10, total: 40 };
/** The cell under the pointer, which takes precedence over `selectedCell`. @type {Opening | undefined} */
let hoveredCell;
/** The cell whose outcome must not be shown, because hints are off. @type {Opening | undefined} */
let concealedCell;

/**
 * @param {number} value
 * @param {number} max
 */
function clampIndex(value, max) {
  return Math.min(Math.max(value, 1), max);
}

/**
 * @param {Opening} cell
 * @returns {Opening}
 */
function clampCell({ m, total }) {
  return { m: clampIndex(m, rowCount), total: clampIndex(total, getColumnCount(rowCount)) };
}

function getCursorCell() {
  return clampCell(hoveredCell ?? selectedCell);
}

/**
 * Writes `text` only if it differs, because a screen reader announces every write.
 * @param {string} id
 * @param {string} text
 */
function updateText(id, text) {
  if (getElement(id).textContent !== text) getElement(id).textContent = text;
}

function renderCursor() {
  const { m, total } = getCursorCell();
  const isOutcomeHidden = m === concealedCell?.m && total === concealedCell.total;
  drawCursor({ m, total }, rowCount);
  getElement("map-section").classList.toggle("concealed", isOutcomeHidden);
  updateText("readout-game", formatGameTitle({ numbers: m, total }));
  const outcome = isOutcomeHidden ? "Hints are off." : OUTCOME_SENTENCES[probeOpening(m, total)];
  updateText("readout-outcome", outcome);
}

/** @param {Opening} cell */
export function selectMapCell(cell) {
  selectedCell = cell;
  hoveredCell = undefined;
  renderCursor();
}

/**
 * @param {number} newRowCount
 * @param {Opening | undefined} newConcealedCell
 */
export function renderMap(newRowCount, newConcealedCell) {
  if (newRowCount !== rowCount) drawChart(newRowCount);
  rowCount = newRowCount;
  concealedCell = newConcealedCell;
  // The read-out is announced only when the user moves the cursor with a key or a button.
  setAria(getElement("readout"), "live", "off");
  renderCursor();
}

export function focusMap() {
  getElement("map-section").scrollIntoView();
  getElement("map").focus({ preventScroll: true });
}

function scrollCursorIntoView() {
  getElement("readout").scrollIntoView({ block: "nearest" });
  getElement("map").scrollIntoView({ block: "nearest" });
}

/** @param {() => void} openCursorCell */
function addPointerListeners(openCursorCell) {
  const map = getElement("map");
  /** The latest event that moved a pointer over the map. @type {PointerEvent | undefined} */
  let lastMove;

  /** @param {PointerEvent} event The event that ends the pointer's stay on `hoveredCell`. */
  function selectIfMouseRested(event) {
    if (!hoveredCell || lastMove?.pointerType !== "mouse") return;
    if (event.timeStamp - lastMove.timeStamp >= HOVER_SELECT_DELAY_MS) selectedCell = hoveredCell;
  }

  /** @param {PointerEvent} event */
  function hoverCell(event) {
    selectIfMouseRested(event);
    lastMove = event;
    hoveredCell = findCellAtPointer("map-image", event);
    renderCursor();
  }

  map.addEventListener("pointerenter", hoverCell);
  map.addEventListener("pointermove", hoverCell);
  // A finger that scrolls the page leaves the map without a `pointerup`, so it selects nothing.
  map.addEventListener("pointerleave", (event) => {
    selectIfMouseRested(event);
    selectMapCell(selectedCell);
  });
  map.addEventListener("pointerup", () => selectMapCell(getCursorCell()));
  // A finger cannot hit one cell, so a tap only selects.
  map.addEventListener("click", () => {
    if (lastMove?.pointerType === "mouse") openCursorCell();
  });
  getElement("loupe").addEventListener("click", (event) => {
    selectMapCell(clampCell(findCellAtPointer("loupe-image", event)));
  });
}

/** @param {() => void} openCursorCell */
function addKeyListeners(openCursorCell) {
  /** @param {string} key One of `OPEN_KEYS`, or a key of `KEY_OFFSETS`. */
  function handleKey(key) {
    if (OPEN_KEYS.includes(key)) return openCursorCell();
    const { m, total } = getCursorCell();
    const offset = KEY_OFFSETS[key];
    setAria(getElement("readout"), "live", "polite");
    selectMapCell(clampCell({ m: m + offset.m, total: total + offset.total }));
  }

  const map = getElement("map");
  map.addEventListener("keydown", (event) => {
    const isMapKey = event.key in KEY_OFFSETS || OPEN_KEYS.includes(event.key);
    if (!isMapKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    scrollCursorIntoView();
    handleKey(event.key);
  });
  map.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") scrollCursorIntoView();
  });
  // The `value` of each button is the key that it stands for.
  addButtonListener("map-buttons", handleKey);
}

/** @param {(cell: Opening) => void} onOpen */
export function initializeMap(onOpen) {
  const openCursorCell = () => onOpen(getCursorCell());
  addPointerListeners(openCursorCell);
  addKeyListeners(openCursorCell);
}
