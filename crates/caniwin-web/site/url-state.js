// Converts between a state and a URL fragment, such as #m=10&total=40&picks=3,7&you=first&hints=on
import { DEFAULT_LEVEL, DEFAULT_MAP_ROW_COUNT, parseFields } from "./fields.js";
import { formatNumbers } from "./numbers.js";
import { DEFAULT_OPTIONS } from "./rules.js";
import { getPicker } from "./state.js";

/** @import { Rules } from "./rules.js" */
/** @import { State } from "./state.js" */

/** A link that is copied out of a sentence often includes the punctuation after it. */
const TRAILING_PUNCTUATION = /(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** @param {Rules["numbers"]} numbers */
function encodeNumbers(numbers) {
  if (!Array.isArray(numbers)) return String(numbers);
  return formatNumbers(numbers).replaceAll(" to ", "-").replaceAll(" ", "");
}

/**
 * Formats `state` as a URL fragment, without most fields that have their default value.
 * @param {State} state
 */
export function formatFragment({ rules, picks, pickers, userSide, level, showHints, mapRowCount }) {
  const defaultPickers = picks.map((_, turn) => getPicker(userSide, turn)).join("");
  const fields = [`m=${encodeNumbers(rules.numbers)}`, `total=${rules.total}`];
  if (rules.copies !== DEFAULT_OPTIONS.copies) fields.push(`copies=${rules.copies}`);
  if (rules.reuse) fields.push("reuse=on");
  if (rules.ending !== DEFAULT_OPTIONS.ending) fields.push(`ending=${rules.ending}`);
  if (picks.length > 0) fields.push(`picks=${picks.join(",")}`);
  fields.push(`you=${userSide}`);
  if (pickers !== defaultPickers) fields.push(`by=${pickers}`);
  if (level !== DEFAULT_LEVEL) fields.push(`level=${level}`);
  fields.push(`hints=${showHints ? "on" : "off"}`);
  if (mapRowCount !== DEFAULT_MAP_ROW_COUNT) fields.push(`map=${mapRowCount}`);
  return `#${fields.join("&")}`;
}

/** @param {string} fragment With its leading "#". */
export function parseFragment(fragment) {
  // A link that has passed through HTML may have "&amp;" for "&", even several times over.
  const query = fragment.slice(1).replace(/&(amp;)+/gi, "&");
  /** @type {[string, string][]} */
  const fields = [];
  for (const [name, text] of new URLSearchParams(query)) {
    if (text === "" && !LETTER_OR_DIGIT.test(name)) continue;
    fields.push([name.toLowerCase(), text.replace(TRAILING_PUNCTUATION, "")]);
  }
  return parseFields(fields);
}
