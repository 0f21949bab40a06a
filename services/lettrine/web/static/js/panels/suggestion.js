import { element } from "../dom/elements.js";
import { formatLeave, points } from "../text/narration.js";
import { t } from "../text/translate.js";
import { writeMove } from "./history.js";

/** @import { Suggestion } from "../model/events.js" */

/**
 * A move that could be played, as a button.
 * @param {Pick<Suggestion, "square" | "word" | "score"> & { leave?: string }} move
 * @param {string} language the game's
 * @param {string} [note] by default, the tiles that it keeps
 */
export function suggestionButton({ square, word, score, leave }, language, note) {
  return element(
    "button",
    { type: "button", class: "suggestion" },
    ...writeMove(square, word, language),
    " ",
    element("small", {}, note ?? (leave ? t("keeps {tiles}", { tiles: formatLeave(leave) }) : "")),
    " ",
    element("b", { class: "points", role: "img", "aria-label": points(score) }, `${score}`),
  );
}
