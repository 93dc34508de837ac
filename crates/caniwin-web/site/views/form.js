// The form for a custom game. Its fields have the names and the syntax of a link's.
import { ENDINGS } from "caniwin/solver";
import { createElement, getElement, getInput, setAria } from "../dom.js";
import { parseFields } from "../fields.js";
import { capitalize } from "../messages.js";
import { formatNumbers } from "../numbers.js";

/** @import { Problem } from "../fields.js" */
/** @import { Rules } from "../rules.js" */

const TEXT_FIELDS = ["m", "total", "copies"];
const form = /** @type {HTMLFormElement} */ (getElement("custom-game-form"));

/**
 * Shows each problem under its field.
 * @param {Problem[]} problems
 */
function renderProblems(problems) {
  for (const field of TEXT_FIELDS) {
    const problem = problems.find((candidate) => candidate.field === field);
    setAria(getInput(field), "invalid", problem !== undefined);
    getElement(`${field}-problem`).textContent = problem ? `${capitalize(problem.message)}.` : "";
  }
}

function updateCopiesField() {
  getInput("copies").disabled = getInput("reuse").checked;
}

/** @param {Rules} rules */
export function fillForm({ numbers, total, copies, reuse, ending }) {
  getInput("m").value = formatNumbers(numbers);
  getInput("total").value = String(total);
  getInput("copies").value = String(copies);
  getInput("reuse").checked = reuse;
  form.ending.value = ending;
  updateCopiesField();
  renderProblems([]);
}

export function focusForm() {
  getElement("custom-game").scrollIntoView();
  getInput("m").focus({ preventScroll: true });
  getInput("m").select();
}

/** @param {(rules: Rules) => void} onOpen Called when the form is submitted without problems. */
export function initializeForm(onOpen) {
  for (const [ending, rule] of Object.entries(ENDINGS)) {
    const radio = createElement("input", "");
    Object.assign(radio, { type: "radio", name: "ending", value: ending });
    getElement("endings").append(createElement("label", "option", radio, rule));
  }
  getInput("reuse").addEventListener("change", updateCopiesField);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = /** @type {[string, string][]} */ ([...new FormData(form)]);
    const { state, problems } = parseFields(fields);
    renderProblems(problems);
    if (state && problems.length === 0) onOpen(state.rules);
    else getInput(problems[0].field).focus();
  });
}
