import { element } from "../dom/elements.js";
import {
  describeEndReason,
  describeLastTurn,
  describeStatus,
  formatScoreBreakdown,
} from "../text/narration.js";
import { t } from "../text/translate.js";
import { explainUnplayed } from "./tournament_game.js";

/** @import { Game } from "../model/game.js" */
/** @import { Preview } from "../model/preview.js" */

/**
 * Something to say until the player's next action, and perhaps a button that answers it.
 * @typedef {{ text: string, refusal: boolean, button?: HTMLElement }} StatusMessage
 */

/**
 * The two lines by the rack: how the game stands, and the most useful thing to add.
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {{ seat: number | null, message: StatusMessage | null, preview: Preview | null, sending: boolean }} reader
 */
export function showStatus(root, game, { seat, message, preview, sending }) {
  root.dataset.tone = message?.refusal ? "refusal" : seat !== null && game.toMove === seat ? "turn" : "";
  root.classList.toggle("ruling", !message && !preview && game.history.at(-1)?.type === "challenged");
  if (message) {
    root.replaceChildren(
      element("span", { class: "message" }, message.text),
      ...(message.button ? [message.button] : []),
    );
    return;
  }
  root.replaceChildren(
    element("b", {}, sending ? t("Sending…") : describeStatus(game, seat)),
    " ",
    element("span", {}, preview ? formatScoreBreakdown(preview) : detail(game, seat)),
  );
}

/**
 * @param {Game} game
 * @param {number | null} seat
 */
function detail(game, seat) {
  if (game.ending) return describeEndReason(game, game.ending.result);
  if (game.tournament && game.status === "aborted") return explainUnplayed(game);
  if (game.abortedFor === "expired") return t("Somebody did not join in time.");
  if (game.status === "playing" && game.toMove === seat && !game.history.length) {
    return t("Drag tiles to make a word through the centre.");
  }
  return game.status === "playing" ? describeLastTurn(game) : "";
}
