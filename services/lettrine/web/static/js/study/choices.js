// Turns that the engine has weighed: comparing them, and listing them.

import { element } from "../dom/elements.js";
import { writeMove } from "../panels/history.js";
import { formatChance, formatEquity } from "../text/advice.js";
import { formatLeave } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Choice, WeighedTurn } from "../net/analyses.js" */

/**
 * @param {Choice} choice
 * @returns {Tile[]} none for a swap or a skip
 */
export function tilesLaid({ tiles }) {
  return typeof tiles === "string" ? [] : tiles;
}

/**
 * The same text for the same turn, whatever the order of its tiles.
 * @param {Choice} choice
 */
export function keyOf({ type, tiles }) {
  const parts =
    typeof tiles === "string"
      ? [...tiles]
      : tiles.map(({ row, col, letter, blank }) => `${row},${col}${blank ? letter.toLowerCase() : letter}`);
  return [type, ...parts.sort()].join(" ");
}

/** The names of the columns of `choiceButton`, whose figures name themselves to a screen reader. */
export function choiceHeadings() {
  const names = ["", t("Points"), t("Value"), t("Chance")];
  return element(
    "div",
    { class: "choice headings", "aria-hidden": "true" },
    ...names.map((name) => element("span", {}, name)),
  );
}

/**
 * @param {WeighedTurn} turn
 * @param {string} language the game's
 * @param {{ pressed: boolean, tag?: string }} marks
 */
export function choiceButton(turn, language, { pressed, tag }) {
  const { type, tiles, square, word, leave, score, equity, win_chance } = turn;
  const name = type === "swap" ? t("Swap {tiles}", { tiles: `${tiles}` }) : t("Skip");
  /** @type {(label: string, text: string) => HTMLElement} */
  const figure = (label, text) =>
    element("span", {}, element("span", { class: "visually-hidden" }, ` ${label} `), text);
  return element(
    "button",
    { type: "button", class: "suggestion choice", "data-key": keyOf(turn), "aria-pressed": `${pressed}` },
    element(
      "span",
      { class: "what" },
      ...(type === "move" ? writeMove(square, word, language) : [element("b", {}, name)]),
      " ",
      ...(tag ? [element("span", { class: "tag" }, tag), " "] : []),
      element("small", {}, leave ? t("keeps {tiles}", { tiles: formatLeave(leave) }) : ""),
    ),
    figure(t("Points"), `${score}`),
    figure(t("Value"), formatEquity(equity)),
    figure(t("Chance"), formatChance(win_chance)),
  );
}
