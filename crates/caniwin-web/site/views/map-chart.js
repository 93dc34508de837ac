// Draws the map of openings: m runs down, the total runs across, and one SVG unit is one cell.
import { probeOpening } from "caniwin";
import { createElement, getElement } from "../dom.js";

/** @import { Opening } from "../rules.js" */

/** The height of each outcome's mark. The heights differ so that colour is not the only cue. */
const MARK_HEIGHTS = { win: 0.5, loss: 0.9 };
/** The number of rows and columns that the loupe shows on each side of the cursor. */
const LOUPE_RADIUS = { rows: 2, columns: 12 };
const ROW_TICK_STEP = 5;

/**
 * Returns the sum of 1 to `rowCount`. Every larger total is a draw.
 * @param {number} rowCount
 */
export function getColumnCount(rowCount) {
  return (rowCount * (rowCount + 1)) / 2;
}

/**
 * @param {"row" | "column"} axis
 * @param {string | number} label
 * @param {number} fraction The label's position along the axis, from 0 to 1.
 */
function createTick(axis, label, fraction) {
  const tick = createElement("span", `${axis}-tick`, String(label));
  tick.style[axis === "row" ? "top" : "left"] = `${100 * fraction}%`;
  return tick;
}

/** @param {number} rowCount */
function drawTicks(rowCount) {
  const columnCount = getColumnCount(rowCount);
  const ticks = [createTick("row", "m", 0), createTick("column", "total", 0)];
  for (let m = ROW_TICK_STEP; m <= rowCount; m += ROW_TICK_STEP) {
    ticks.push(createTick("row", m, (m - 0.5) / rowCount));
  }
  const columnStep = [10, 50].find((step) => columnCount < 6 * step) ?? 100;
  for (let total = columnStep; total <= columnCount; total += columnStep) {
    ticks.push(createTick("column", total, (total - 0.5) / columnCount));
  }
  getElement("map-ticks").replaceChildren(...ticks);
}

/** @param {number} rowCount */
export function drawChart(rowCount) {
  const paths = { win: "", loss: "" };
  for (let m = 1; m <= rowCount; m++) {
    for (let total = 1; total <= getColumnCount(m); total++) {
      const outcome = probeOpening(m, total) === "win" ? "win" : "loss";
      const height = MARK_HEIGHTS[outcome];
      paths[outcome] += `M${total} ${m + (1 - height) / 2}h1v${height}h-1z`;
    }
  }
  getElement("map-image").setAttribute("viewBox", `1 1 ${getColumnCount(rowCount)} ${rowCount}`);
  getElement("map-wins").setAttribute("d", paths.win);
  getElement("map-losses").setAttribute("d", paths.loss);
  drawTicks(rowCount);
}

/**
 * Outlines `cell`, joins it to both axes, and centres the loupe on it.
 * @param {Opening} cell
 * @param {number} rowCount
 */
export function drawCursor({ m, total }, rowCount) {
  const outline = `M${total} ${m}h1v1h-1z`;
  const axisLines = `M1 ${m + 0.5}H${total} M${total + 0.5} ${m + 1}V${rowCount + 1}`;
  getElement("map-cursor").setAttribute("d", `${outline} ${axisLines}`);
  const { rows, columns } = LOUPE_RADIUS;
  const viewBox = [total - columns, m - rows, 2 * columns + 1, 2 * rows + 1];
  getElement("loupe-image").setAttribute("viewBox", viewBox.join(" "));
}

/**
 * Returns the cell under the pointer.
 * @param {"map-image" | "loupe-image"} imageId
 * @param {MouseEvent} event
 * @returns {Opening}
 */
export function findCellAtPointer(imageId, { clientX, clientY }) {
  const image = /** @type {SVGSVGElement} */ (document.querySelector(`#${imageId}`));
  const point = new DOMPoint(clientX, clientY).matrixTransform(image.getScreenCTM()?.inverse());
  return { m: Math.floor(point.y), total: Math.floor(point.x) };
}
