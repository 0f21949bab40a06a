import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { api, asRefusal } from "../net/api.js";
import { suggestionButton } from "../panels/suggestion.js";
import { contestInPlay, explainContest } from "../site/aids_switch.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";

/** @import { PlayArea } from "./play_area.js" */

/**
 * List the best moves. The one chosen is laid on the board, and is still the player's to play.
 * @param {PlayArea} playArea
 */
export async function offerHints(playArea) {
  const { setup, turn } = playArea.game;
  const say = (/** @type {(Node | string)[]} */ ...text) =>
    byId("hints").replaceChildren(element("p", { class: "hint" }, ...text));
  say(t("Looking for moves…"));
  showDialog("hints-dialog");
  const contest = await contestInPlay();
  if (contest) return say(...explainContest(contest));
  try {
    const moves = await api.hints(setup.game);
    if (playArea.game.turn !== turn) return;
    if (!moves.length) return say(t("No move is possible. Swap some tiles, or skip."));
    const buttons = moves.map((move) => {
      const button = suggestionButton(move, setup.language);
      button.onclick = () => {
        byId("hints-dialog", HTMLDialogElement).close();
        playArea.arrange(() => playArea.composer.placeAll(move.tiles));
        byId("play").focus();
      };
      return button;
    });
    byId("hints").replaceChildren(...buttons);
    buttons[0].focus();
  } catch (error) {
    say(explain(asRefusal(error)));
  }
}
