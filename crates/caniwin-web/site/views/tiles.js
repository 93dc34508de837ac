// The tiles: one button for each number, with its hint and its remaining copies.
import { createElement, getElement, setAria } from "../dom.js";
import { formatHint } from "../messages.js";
import { getSide, isUserTurn } from "../state.js";

/** @import { BoardModel } from "../evaluation.js" */

/** @typedef {BoardModel["position"]["cards"][number]} Card */

/** Up to this many copies are drawn as dots. */
const MAX_DOT_COUNT = 6;
/** Up to this many tiles are drawn large. */
const MAX_LARGE_TILE_COUNT = 6;

/**
 * Returns whether some number has a limited supply of more than one copy.
 * @param {BoardModel} model
 */
function hasSeveralCopies({ state: { rules }, position }) {
  const hasRepeats = Array.isArray(rules.numbers) && rules.numbers.length > position.cards.length;
  return !rules.reuse && (rules.copies > 1 || hasRepeats);
}

/**
 * Returns text that is as long as any hint in the game.
 * @param {BoardModel} model
 */
function formatLongestHint({ state, position: { cards } }) {
  const cardCount = cards.reduce(
    (sum, { copies }) => sum + (copies ?? Infinity),
    state.picks.length,
  );
  const maxDistance = Math.min(cardCount, Math.ceil(state.rules.total / cards[0].number));
  return `loss in ${"0".repeat(String(maxDistance).length)}`;
}

/**
 * Returns a tile's CSS classes, its visible caption, and a note for screen readers.
 * @param {BoardModel} model
 * @param {Card} card
 */
function getTileAppearance(model, { number, copies }) {
  const { state, position, analysis } = model;
  if (copies === 0 && !hasSeveralCopies(model)) {
    const side = getSide(state.picks.lastIndexOf(number));
    return { classes: `taken ${side}`, caption: side, note: `taken by the ${side} player` };
  }
  const rankedPick = analysis?.picks.find(({ pick }) => pick === number);
  if (!rankedPick) {
    return { classes: position.picks.includes(number) ? "" : "illegal", caption: "", note: "" };
  }
  const caption = formatHint(rankedPick);
  if (rankedPick.outcome === "win" && rankedPick.distance === analysis?.distance) {
    return { classes: "win quickest", caption, note: "quickest" };
  }
  return { classes: rankedPick.outcome, caption, note: "" };
}

/**
 * @param {HTMLButtonElement} tile
 * @param {BoardModel} model
 * @param {Card} card
 */
function renderTile(tile, model, card) {
  const { state, position } = model;
  const { classes, caption, note } = getTileAppearance(model, card);
  // The accessible name starts with the visible text, so that voice control can match it.
  const labels = [String(card.number), caption];
  tile.replaceChildren(
    createElement("b", "", String(card.number)),
    createElement("small", "hint fixed-size", createElement("span", "", caption)),
  );
  if (card.copies !== null && hasSeveralCopies(model)) {
    const copiesLabel = `${card.copies} left`;
    const usesDots = card.copies > 0 && card.copies <= MAX_DOT_COUNT;
    const copiesText = createElement("span", "", usesDots ? "●".repeat(card.copies) : copiesLabel);
    tile.append(createElement("small", "copies fixed-size", copiesText));
    labels.push(copiesLabel);
  }
  labels.push(note);

  tile.className = classes;
  if (card.number === state.picks.at(-1)) {
    tile.classList.add("last-pick", getSide(state.picks.length - 1));
  }
  tile.value = String(card.number);
  setAria(tile, "label", labels.filter(Boolean).join(", "));
  setAria(tile, "disabled", !position.picks.includes(card.number) || !isUserTurn(state));
}

/** @param {BoardModel} model */
export function renderTiles(model) {
  const { cards } = model.position;
  const container = getElement("tiles");
  // The buttons are reused from pick to pick, so that they keep the keyboard focus.
  if (container.children.length !== cards.length) {
    container.replaceChildren(...cards.map(() => createElement("button", "")));
  }
  container.classList.toggle("large", cards.length <= MAX_LARGE_TILE_COUNT);
  container.style.setProperty("--longest-hint", `"${formatLongestHint(model)}"`);
  const tiles = container.querySelectorAll("button");
  for (const [index, card] of cards.entries()) renderTile(tiles[index], model, card);
}
