// Parses and formats integers, lists and ranges. A parser throws a RangeError that users can read.

/** @import { Rules } from "./rules.js" */

const MAX_QUOTED_LENGTH = 40;
/** Far above the library's largest number. It only keeps a mistyped range from filling memory. */
const MAX_RANGE_LENGTH = 10_000;

/** @param {string} text */
export function quoteText(text) {
  return `“${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}”`;
}

/** @param {string} text */
export function splitList(text) {
  return text.split(/[\s,;]+/).filter((item) => item !== "");
}

/**
 * Parses a signed 32-bit integer.
 * @param {string} text
 */
export function parseInteger(text) {
  if (!/^-?\d+$/.test(text)) throw new RangeError(`${quoteText(text)} is not a whole number`);
  const integer = Number(text);
  if (Math.abs(integer) >= 2 ** 31) throw new RangeError(`${quoteText(text)} has too many digits`);
  return integer;
}

/**
 * Expands "3" to [3], and "3-5" to [3, 4, 5].
 * @param {string} item
 */
function expandListItem(item) {
  const range = item.match(/^(\d+)-(\d+)$/);
  if (!range) return [parseInteger(item)];
  const first = parseInteger(range[1]);
  const last = parseInteger(range[2]);
  const length = last - first + 1;
  if (length < 1) throw new RangeError(`the range ${first} to ${last} must go upwards`);
  if (length > MAX_RANGE_LENGTH) throw new RangeError(`the range ${first} to ${last} is too long`);
  return Array.from({ length }, (_, index) => first + index);
}

/**
 * Parses a game's numbers: a lone integer m for 1 to m, or a list of integers and ranges.
 * @param {string} text For example "15", "2 to 10" or "1-5, 10".
 * @returns {Rules["numbers"]}
 */
export function parseNumbers(text) {
  const items = splitList(text.replace(/(?<=\d)\s*(to|-|–)\s*(?=\d)/gi, "-"));
  if (items.length === 1 && /^\d+$/.test(items[0])) return parseInteger(items[0]);
  const list = items.flatMap(expandListItem).sort((a, b) => a - b);
  const isOneToM = list.every((number, index) => number === index + 1);
  return isOneToM ? list.length : list;
}

/**
 * Formats ascending numbers, with each run of three or more as one range.
 * @param {number[]} list
 */
export function formatRanges(list) {
  /** @type {number[][]} */
  const runs = [];
  for (const number of list) {
    const lastRun = runs.at(-1);
    if (lastRun?.at(-1) === number - 1) lastRun.push(number);
    else runs.push([number]);
  }
  return runs.flatMap((run) => (run.length < 3 ? run.map(String) : `${run[0]} to ${run.at(-1)}`));
}

/**
 * Formats a game's numbers for display, in a form that `parseNumbers` reads back.
 * @param {Rules["numbers"]} numbers
 */
export function formatNumbers(numbers) {
  if (!Array.isArray(numbers)) return `1 to ${numbers}`;
  // A lone integer would mean 1 to m.
  if (numbers.length === 1) return `${numbers[0]} to ${numbers[0]}`;
  return formatRanges(numbers).join(", ");
}
