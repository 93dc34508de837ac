// Helpers for finding and creating elements.

/** @param {string} id */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function getInput(id) {
  return /** @type {HTMLInputElement} */ (getElement(id));
}

/**
 * Creates an element. Strings in `children` become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Sets the attribute `aria-${name}`.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean} value
 */
export function setAria(element, name, value) {
  element.setAttribute(`aria-${name}`, String(value));
}

/**
 * Calls `listener` with the `value` of each enabled button that is clicked in the element `id`.
 * Buttons are disabled with `aria-disabled`, which lets them keep the keyboard focus.
 * @param {string} id
 * @param {(value: string) => void} listener
 */
export function addButtonListener(id, listener) {
  getElement(id).addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button && button.getAttribute("aria-disabled") !== "true") listener(button.value);
  });
}

/**
 * Sets the progress bar `id` to `fraction`, unless that would move it backwards.
 * @param {string} id
 * @param {number} fraction
 */
export function advanceProgress(id, fraction) {
  const progress = /** @type {HTMLProgressElement} */ (getElement(id));
  if (fraction > progress.value) progress.value = fraction;
}

/**
 * Makes the progress bar `id` indeterminate.
 * @param {string} id
 */
export function resetProgress(id) {
  getElement(id).removeAttribute("value");
}
