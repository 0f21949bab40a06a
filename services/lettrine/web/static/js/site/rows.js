// The rows of the lists of games and players.

import { element, svgElement } from "../dom/elements.js";
import { CENTRE, EMPTY, SIZE } from "../model/squares.js";
import { nameplate } from "../panels/nameplate.js";
import { challengeTerms } from "../text/challenges.js";
import { describeTimeControl } from "../text/clocks.js";
import { shortLexiconName } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Clock, Named, Rules } from "../model/events.js" */

/**
 * Fill a list, unless it would be no different. The focus stays on its row.
 * @param {HTMLElement} root
 * @param {HTMLElement[]} rows
 * @param {string} emptyText what to say if there is none
 */
export function showRows(root, rows, emptyText) {
  const list = rows.length
    ? element("ol", {}, ...rows.map((row) => element("li", {}, row)))
    : element("p", { class: "empty" }, emptyText);
  if (list.isEqualNode(root.firstChild)) return;
  const focused = root.querySelector(":focus");
  const key = focused && (focused.getAttribute("href") ?? focused.textContent);
  root.replaceChildren(list);
  rows.find((row) => (row.getAttribute("href") ?? row.textContent) === key)?.focus({ preventScroll: true });
}

/**
 * A row's two lines.
 * @param {(Node | string)[]} who
 * @param {string} detail
 */
export function about(who, detail) {
  return element(
    "span",
    { class: "about" },
    element("span", { class: "who" }, ...who),
    " ",
    element("small", {}, detail),
  );
}

/**
 * @param {(Named & { id: string })[]} players
 * @returns {(Node | string)[]}
 */
export function nameplates(players) {
  return players.flatMap((player) => [" – ", nameplate(player)]).slice(1);
}

/**
 * @param {{ lexicon: string, rules: Rules, rated: boolean, private?: boolean }} game
 * @param {Clock | null} clock
 */
export function summarizeTerms(game, clock) {
  const marks = [
    ...challengeTerms(game.rules.challenge),
    game.rated && t("Rated"),
    game.private && t("Private"),
  ];
  return [shortLexiconName(game.lexicon), describeTimeControl(clock), ...marks].filter(Boolean).join(" · ");
}

/**
 * The shape of a board's tiles, by which a player knows a game at a glance.
 * @param {string[]} board
 */
export function thumbnail(board) {
  const squares = board.flatMap((line, row) =>
    [...line].map((sign, col) => (sign === EMPTY ? "" : `M${col + 1} ${row + 1}h1v1h-1z`)),
  );
  const box = { class: "thumbnail", viewBox: `0 0 ${SIZE + 2} ${SIZE + 2}`, "aria-hidden": "true" };
  const centre = svgElement("rect", {
    x: `${CENTRE.col + 1}`,
    y: `${CENTRE.row + 1}`,
    width: "1",
    height: "1",
  });
  return svgElement("svg", box, centre, svgElement("path", { d: squares.join("") }));
}
