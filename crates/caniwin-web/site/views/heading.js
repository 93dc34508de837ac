// The top of the page: the links to the classic games, and the open game's name and rules.
import { createElement, getElement, setAria } from "../dom.js";
import { describeRules, formatGameTitle } from "../messages.js";
import { quoteText } from "../numbers.js";
import { isSameGame } from "../rules.js";
import { parseFragment } from "../url-state.js";

/** @import { ParseResult } from "../fields.js" */
/** @import { Rules } from "../rules.js" */
/** @import { State } from "../state.js" */

const CLASSIC_GAMES = [...getElement("classic-games").querySelectorAll("a")].map((link) => ({
  link,
  state: /** @type {State} */ (parseFragment(link.hash).state),
}));

/** The state that is shown when the URL names no game. */
export const DEFAULT_STATE = CLASSIC_GAMES[0].state;

/** @param {(rules: Rules) => void} onOpen */
export function initializeGameLinks(onOpen) {
  for (const { link, state } of CLASSIC_GAMES) {
    link.addEventListener("click", (event) => {
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      if (opensElsewhere) return;
      event.preventDefault();
      onOpen(state.rules);
    });
  }
}

/** @param {Rules} rules */
export function renderHeading(rules) {
  let title = formatGameTitle(rules);
  for (const { link, state } of CLASSIC_GAMES) {
    const isOpen = isSameGame(state.rules, rules);
    setAria(link, "current", isOpen);
    if (isOpen && link.hasAttribute("data-named")) title = link.textContent;
  }
  document.title = `${title} · Can I win?`;
  getElement("game-title").textContent = title;
  const ruleItems = describeRules(rules).map((rule) => createElement("li", "", `${rule} `));
  getElement("rules").replaceChildren(...ruleItems);
}

/**
 * The message stays until another game is opened, because removing it would move the tiles.
 * @param {ParseResult} parsedLink
 */
export function renderLinkProblems({ state, problems }) {
  const details = problems
    .map(({ field, message }) => `${quoteText(field)}: ${message}.`)
    .join(" ");
  const fallback = state ? "Here is the rest of the game." : "Here is another game.";
  getElement("link-problems").textContent =
    details && `Part of this link cannot be used. ${details} ${fallback}`;
}

/** Moves the focus to the open game, and scrolls up to it if its top is out of view. */
export function focusGame() {
  getElement("game-title").focus({ preventScroll: true });
  if (getElement("game").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Scrolls from the top of the page just far enough to show a linked game's tiles. */
export function scrollToLinkedGame() {
  scrollTo(0, 0);
  getElement("play-area").scrollIntoView({ block: "nearest" });
}
