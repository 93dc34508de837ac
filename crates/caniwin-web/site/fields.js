// Parses the named fields of a link or of the form into a state, and collects their problems.
import { ENDINGS, IllegalPickError, LEVELS } from "caniwin/solver";
import { OUTCOME_SENTENCES } from "./messages.js";
import { parseInteger, parseNumbers, quoteText, splitList } from "./numbers.js";
import { createGame, DEFAULT_OPTIONS, lookUpOutcome } from "./rules.js";
import { getPicker, MAP_ROW_COUNTS, USER_SIDES } from "./state.js";

/** @import { Ending } from "caniwin/solver" */
/** @import { Rules } from "./rules.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {{ field: string, message: string }} Problem
 * @typedef {object} ParseResult
 * @property {State} [state] Missing if the field `m` or `total` is invalid.
 * @property {Problem[]} problems
 */

const FIELD_NAMES = "m total copies reuse ending picks you by level hints map".split(" ");
const ENDING_NAMES = /** @type {Ending[]} */ (Object.keys(ENDINGS));

export const DEFAULT_LEVEL = "perfect";
export const DEFAULT_MAP_ROW_COUNT = 32;

/** The text of each field, and the problems that have been found in them. */
class FieldReader {
  /** @type {Problem[]} */
  problems = [];
  /** @type {Map<string, string>} */
  #texts = new Map();

  /** @param {[string, string][]} fields Names and texts. */
  constructor(fields) {
    for (const [field, text] of fields) {
      if (!FIELD_NAMES.includes(field)) this.addProblem(field, "there is no such field");
      else if (this.#texts.has(field)) this.addProblem(field, "it is given more than once");
      else this.#texts.set(field, text.trim());
    }
  }

  /**
   * @param {string} field
   * @param {string} message
   */
  addProblem(field, message) {
    this.problems.push({ field, message });
  }

  /**
   * Returns the parsed field, or `undefined` if it is absent or invalid.
   * @template T
   * @param {string} field
   * @param {(text: string) => T} parse Throws a RangeError for invalid text.
   */
  readOptional(field, parse) {
    const text = this.#texts.get(field);
    if (text === undefined) return undefined;
    try {
      if (text === "") throw new RangeError("a value is missing");
      return parse(text);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.addProblem(field, error.message);
      return undefined;
    }
  }

  /**
   * Like `readOptional`, but an absent field is a problem too.
   * @template T
   * @param {string} field
   * @param {(text: string) => T} parse
   */
  readRequired(field, parse) {
    if (!this.#texts.has(field)) this.addProblem(field, "the field is missing");
    return this.readOptional(field, parse);
  }

  /**
   * Returns the element of `choices` that the field names, in any letter case.
   * @template {string | number} T
   * @param {string} field
   * @param {readonly T[]} choices
   */
  readChoice(field, choices) {
    return this.readOptional(field, (text) => {
      const choice = choices.find((candidate) => String(candidate) === text.toLowerCase());
      if (choice !== undefined) return choice;
      throw new RangeError(`${quoteText(text)} is not one of ${choices.join(", ")}`);
    });
  }
}

/**
 * Returns `rules`, or throws the library's RangeError if they cannot be played.
 * @param {Rules} rules
 */
function validateRules(rules) {
  createGame(rules).state();
  return rules;
}

/**
 * @param {FieldReader} reader
 * @returns {Rules | undefined}
 */
function readRules(reader) {
  const numbers = reader.readRequired("m", parseNumbers);
  const total = reader.readRequired("total", parseInteger);
  const reuse = reader.readChoice("reuse", ["on", "off"]) === "on";
  const ending = reader.readChoice("ending", ENDING_NAMES) ?? DEFAULT_OPTIONS.ending;
  if (numbers === undefined || total === undefined) return undefined;

  const rules = { numbers, total, copies: DEFAULT_OPTIONS.copies, reuse, ending };
  try {
    validateRules(rules);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // The outcome is known for some games that have too many numbers to play.
    const outcome = lookUpOutcome(rules);
    const answer = outcome ? `. Its answer is known, though. ${OUTCOME_SENTENCES[outcome]}` : "";
    reader.addProblem("m", error.message + answer.replace(/\.$/, ""));
    return undefined;
  }
  if (reuse) return rules;

  /** @param {string} text */
  const applyCopies = (text) => validateRules({ ...rules, copies: parseInteger(text) });
  return reader.readOptional("copies", applyCopies) ?? rules;
}

/**
 * Returns the picks up to the first one that is malformed or illegal.
 * @param {FieldReader} reader
 * @param {Rules} rules
 */
function readPicks(reader, rules) {
  const items = reader.readOptional("picks", splitList) ?? [];
  const malformedIndex = items.findIndex((item) => !/^\d{1,9}$/.test(item));
  const picks = (malformedIndex < 0 ? items : items.slice(0, malformedIndex)).map(Number);
  while (!arePicksLegal(rules, picks)) picks.pop();
  if (picks.length < items.length) {
    reader.addProblem("picks", `${quoteText(items[picks.length])} cannot be picked`);
  }
  return picks;
}

/**
 * @param {Rules} rules
 * @param {number[]} picks
 */
function arePicksLegal(rules, picks) {
  try {
    createGame(rules).state(picks);
    return true;
  } catch (error) {
    if (error instanceof IllegalPickError) return false;
    throw error;
  }
}

/** @param {string} text */
function parsePickers(text) {
  if (/^[ycb]+$/i.test(text)) return text.toLowerCase();
  throw new RangeError(`${quoteText(text)} may have only the letters y, c and b`);
}

/**
 * Parses as much of a state as is valid. An invalid optional field takes its default.
 * @param {[string, string][]} fields Names and texts.
 * @returns {ParseResult}
 */
export function parseFields(fields) {
  const reader = new FieldReader(fields);
  const rules = readRules(reader);
  if (!rules) return { problems: reader.problems };

  const picks = readPicks(reader, rules);
  // A link with picks and no side shows that position, so the computer must not move.
  const userSide = reader.readChoice("you", USER_SIDES) ?? (picks.length > 0 ? "both" : "first");
  const givenPickers = reader.readOptional("by", parsePickers) ?? "";
  const state = {
    rules,
    picks,
    pickers: picks.map((_, turn) => givenPickers[turn] ?? getPicker(userSide, turn)).join(""),
    userSide,
    level: reader.readChoice("level", LEVELS) ?? DEFAULT_LEVEL,
    showHints: reader.readChoice("hints", ["on", "off"]) !== "off",
    mapRowCount: reader.readChoice("map", MAP_ROW_COUNTS) ?? DEFAULT_MAP_ROW_COUNT,
  };
  return { state, problems: reader.problems };
}
