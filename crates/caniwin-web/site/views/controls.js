// The action buttons under the tiles, and the settings.
import { LEVELS } from "caniwin/solver";
import { createElement, getElement, getInput, setAria } from "../dom.js";
import { capitalize } from "../messages.js";
import { MAP_ROW_COUNTS, USER_SIDES } from "../state.js";

/** @import { Level } from "caniwin/solver" */
/** @import { State } from "../state.js" */

/**
 * Fills the element `id` with a button for each of `values`. The arrow keys move the focus without
 * selecting, unlike in a radio group, where passing over a side would make the computer pick.
 * @template {string | number} T
 * @param {string} id
 * @param {readonly T[]} values
 * @param {(value: T) => void} onSelect
 */
function createButtonGroup(id, values, onSelect) {
  const buttons = values.map((value, index) => {
    const label = value === "both" ? "Both sides" : capitalize(String(value));
    const button = createElement("button", "", label);
    button.value = String(value);
    button.addEventListener("click", () => onSelect(value));
    button.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft") buttons[index - 1]?.focus();
      if (key === "ArrowRight") buttons[index + 1]?.focus();
    });
    return button;
  });
  getElement(id).append(createElement("div", "button-group", ...buttons));
}

/**
 * @param {string} id
 * @param {string | number} selectedValue
 */
function renderButtonGroup(id, selectedValue) {
  for (const button of getElement(id).querySelectorAll("button")) {
    setAria(button, "pressed", button.value === String(selectedValue));
  }
}

/**
 * @param {object} listeners
 * @param {(userSide: string) => void} listeners.onUserSide
 * @param {(level: Level) => void} listeners.onLevel
 * @param {(rowCount: number) => void} listeners.onMapRowCount
 */
export function initializeControls({ onUserSide, onLevel, onMapRowCount }) {
  createButtonGroup("user-side", USER_SIDES, onUserSide);
  createButtonGroup("level", LEVELS, onLevel);
  createButtonGroup("map-row-count", MAP_ROW_COUNTS, onMapRowCount);
}

/**
 * @param {State} state
 * @param {Record<string, boolean>} enabledActions Whether each action button, by id, is enabled.
 */
export function renderControls(state, enabledActions) {
  renderButtonGroup("user-side", state.userSide);
  renderButtonGroup("level", state.level);
  renderButtonGroup("map-row-count", state.mapRowCount);
  getElement("level").toggleAttribute("disabled", state.userSide === "both");
  getInput("hints").checked = state.showHints;
  for (const [id, isEnabled] of Object.entries(enabledActions)) {
    setAria(getElement(id), "disabled", !isEnabled);
  }
  getElement("copy-link-label").textContent = "Copy link";
}

/** @param {string} url */
export async function copyLink(url) {
  try {
    await navigator.clipboard.writeText(url);
    getElement("copy-link-label").textContent = "Copied";
  } catch {
    // A page that is served without HTTPS has no clipboard.
    prompt("Copy this link:", url);
  }
}
