import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { api, gamePath } from "../net/api.js";
import { withRetries } from "../net/retry.js";
import { joinAndOpen } from "../net/seat.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { View } from "../model/events.js" */

/** One in the final score, and one under the board for when that is closed. */
const BUTTONS = ["final-score-rematch", "rematch"];

/** Offering a rematch, and answering an offer. */
export class Rematch {
  /** @type {string | null} the id of the rematch that the reader is offered */
  #offer = null;
  #me = "";

  /** @param {string} id the finished game's */
  constructor(id) {
    for (const button of BUTTONS) {
      onPress(
        button,
        async () => {
          // An offer may have been withdrawn since it was shown, and accepting it must not make another.
          const game = await (this.#offer ? api.view(this.#offer) : api.rematch(id));
          if (game.status === "waiting") await joinAndOpen(game);
          else if (game.status === "aborted") this.#show(game);
          else location.assign(gamePath(game.id));
        },
        { forbidden: t("You cannot invite this player."), game_over: t("The rematch was called off.") },
      );
    }
    onPress("decline-rematch", async () => this.#offer && this.#show(await api.abort(this.#offer)));
  }

  /**
   * @param {string} id the rematch's
   * @param {string} me the reader's id
   */
  async follow(id, me) {
    this.#me = me;
    this.#show(await withRetries(() => api.view(id)));
  }

  /** @param {View} game */
  #show(game) {
    const creator = game.players.find(({ id }) => id === game.creator && id !== this.#me);
    const offered = game.status === "waiting" && game.seat === null && creator !== undefined;
    const over = game.status === "aborted";
    const news = offered
      ? t("{name} offers a rematch", { name: displayName(creator) })
      : over
        ? t("The rematch was called off.")
        : "";
    if (news && news !== byId("rematch-news").textContent) announce(news);
    this.#offer = offered ? game.id : null;
    byId("rematch-news").textContent = news;
    byId("decline-rematch").hidden = !offered;
    for (const button of BUTTONS.map((id) => byId(id))) {
      button.textContent = offered ? t("Accept the rematch") : over ? t("Rematch") : t("Go to the rematch");
    }
  }
}
