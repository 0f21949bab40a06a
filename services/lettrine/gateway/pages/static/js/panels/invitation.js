import { announce } from "../dom/announce.js";
import { copy } from "../dom/clipboard.js";
import { byId } from "../dom/elements.js";
import { attempt } from "../dom/forms.js";
import { api, gamePath } from "../net/api.js";
import { takeSeat } from "../net/seat.js";
import { nameOf, tellTerms } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */
/** @import { NameField } from "./name.js" */

/** The card over a game that has not started: a seat to take, or a link to share. */
export class Invitation {
  #commitment = "";

  /**
   * @param {string} id
   * @param {NameField} name
   * @param {() => void} onSignedIn called before joining, so that the deal reaches the right player
   */
  constructor(id, name, onSignedIn) {
    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(byId("take-seat", HTMLButtonElement), async () => {
        await name.signIn();
        onSignedIn();
        await takeSeat(id, this.#commitment);
      });
    });

    const abort = byId("abort", HTMLButtonElement);
    abort.addEventListener("click", () => attempt(abort, () => api.abort(id)));

    const link = byId("link", HTMLInputElement);
    link.value = location.origin + gamePath(id);
    link.addEventListener("focus", () => link.select());
    byId("copy").addEventListener("click", async () => {
      if (!(await copy(link))) return;
      byId("copy").textContent = t("Link copied");
      announce(t("Link copied"));
    });
  }

  /**
   * @param {Game} game
   * @param {number | null} seat the reader's
   */
  show(game, seat) {
    this.#commitment = game.setup.commitment;
    byId("invitation").hidden = game.status !== "waiting";
    byId("join").hidden = seat !== null;
    byId("share").hidden = seat === null;
    byId("invitation-terms").textContent = tellTerms(game);
    byId("invitation-title").textContent = title(game, seat);
  }
}

/**
 * @param {Game} game
 * @param {number | null} seat
 */
function title(game, seat) {
  if (seat !== null) return game.setup.seats > 2 ? t("Invite your friends") : t("Invite a friend");
  return game.players.length ? t("{name} invites you to play", { name: nameOf(game, 0) }) : t("Take a seat");
}
