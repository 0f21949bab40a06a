import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { api, gamePath, orNothing } from "../net/api.js";
import { channel } from "../net/channel.js";
import { withRetries } from "../net/retry.js";
import { joinAndOpen } from "../net/seat.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { View } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/** One in the final score, and one under the board for when that is closed. */
const BUTTONS = ["final-score-rematch", "rematch"];
/** How much later than the player's channel the game's socket may name a rematch. */
const LAG_MS = 2000;

/** A finished game's buttons for offering a rematch, and for answering an offer. */
export class Rematch {
  #players;
  #onRelease;
  /** @type {string | null} the latest rematch's id */
  #id = null;
  #fetching = false;
  /** @type {Map<string, boolean>} by id, whether an offer may still turn out to be this game's */
  #undecided = new Map();

  /**
   * @param {Game} game
   * @param {() => void} onRelease called when `owns` has become false of an offer
   */
  constructor({ setup, players }, onRelease) {
    this.#players = players;
    this.#onRelease = onRelease;
    for (const button of BUTTONS) {
      onPress(
        button,
        async () => {
          // An offer may have been withdrawn since it was shown, and accepting it must not make another.
          const known = this.#view;
          const game = await (known && known.status !== "aborted"
            ? api.view(known.id)
            : api.rematch(setup.game));
          if (game.status === "waiting") await joinAndOpen(game);
          else if (game.status === "aborted") channel.update(game);
          else location.assign(gamePath(game.id));
        },
        { forbidden: t("You cannot invite this player."), game_over: t("The rematch was called off.") },
      );
    }
    onPress("decline-rematch", async () => this.#id && channel.update(await api.abort(this.#id)));
    channel.onChange(() => this.#draw());
  }

  /** @param {string | null} id the rematch that the game's socket names */
  follow(id) {
    // Once an offer is called off the server may name none, and the reader should still see why.
    this.#id = id ?? this.#id;
    this.#draw();
  }

  /**
   * Whether these buttons answer an offer, which then needs no notice. An offer does not say which game
   * it follows, so one between the same players is held back until the game's socket has had its say.
   * @param {View} offer
   */
  owns({ id, origin, players }) {
    if (id === this.#id) return true;
    const samePlayers = players.every((player) => this.#players.some((old) => old.id === player.id));
    if (origin === "rematch" && samePlayers && !this.#undecided.has(id)) {
      this.#undecided.set(id, true);
      setTimeout(() => {
        this.#undecided.set(id, false);
        this.#onRelease();
      }, LAG_MS);
    }
    return this.#undecided.get(id) ?? false;
  }

  get #view() {
    return channel.games.get(this.#id ?? "");
  }

  #draw() {
    const game = this.#view;
    if (!game) return void this.#fetch();
    const sender = channel.isOffer(game) && game.players.find(({ id }) => id === game.creator);
    const over = game.status === "aborted";
    const news = sender
      ? t("{name} offers a rematch", { name: displayName(sender) })
      : over
        ? t("The rematch was called off.")
        : "";
    if (news && news !== byId("rematch-news").textContent) announce(news, "notice-announcements");
    byId("rematch-news").textContent = news;
    byId("decline-rematch").hidden = !sender;
    for (const button of BUTTONS.map((id) => byId(id))) {
      button.textContent = sender ? t("Accept the rematch") : over ? t("Rematch") : t("Go to the rematch");
    }
  }

  /** The channel does not list a rematch that was over before it opened. */
  async #fetch() {
    const id = this.#id;
    if (!id || this.#fetching) return;
    this.#fetching = true;
    const game = await withRetries(() => api.view(id)).catch(orNothing);
    this.#fetching = false;
    if (game) channel.update(game);
  }
}
