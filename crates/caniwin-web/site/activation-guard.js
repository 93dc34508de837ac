// Makes a double click, a double tap or a held Enter key activate a control only once.

const DOUBLE_CLICK_INTERVAL_MS = 500;
const DOUBLE_CLICK_RADIUS_PX = 24;

/** Text fields are not guarded, because a double click selects a word in them. */
const GUARDED_CONTROLS = "a, button:not([data-repeatable]), .option, [role=application]";

/**
 * Returns whether `second` is close enough to `first`, in time and position, to be a double click.
 * `MouseEvent.detail` cannot tell, because some touch screens do not count clicks.
 * @param {PointerEvent} first
 * @param {PointerEvent} second
 */
function isDoubleClick(first, second) {
  const interval = second.timeStamp - first.timeStamp;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return interval < DOUBLE_CLICK_INTERVAL_MS && distance < DOUBLE_CLICK_RADIUS_PX;
}

/** Cancels the second click of a double click on a control, whichever element it lands on. */
export function installActivationGuard() {
  /** The most recent `pointerdown` event. @type {PointerEvent | undefined} */
  let currentPress;
  /** The `pointerdown` event that last activated a control. @type {PointerEvent | undefined} */
  let activatingPress;
  let isRepeatedPress = false;

  /** @param {PointerEvent} event */
  function recordPress(event) {
    currentPress = event;
    isRepeatedPress = activatingPress !== undefined && isDoubleClick(activatingPress, event);
  }

  /** @param {MouseEvent} event */
  function filterMouseEvent(event) {
    const isFromKeyboard = event.detail === 0;
    if (isFromKeyboard) return;
    if (isRepeatedPress) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target instanceof Element && event.target.closest(GUARDED_CONTROLS)) {
      activatingPress = currentPress;
    }
  }

  addEventListener("pointerdown", recordPress, { capture: true });
  // Cancelling `mousedown` keeps the repeated press from moving the focus or selecting text.
  addEventListener("mousedown", filterMouseEvent, { capture: true });
  addEventListener("click", filterMouseEvent, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
