import { announce } from "../dom/announce.js";
import { copy } from "../dom/clipboard.js";
import { byId } from "../dom/elements.js";
import { attempt, onPress, onSubmit } from "../dom/forms.js";
import { api, gamePath } from "../net/api.js";
import { isLocalHost } from "../net/local_address.js";
import { withRetries } from "../net/retry.js";
import { takeSeat } from "../net/seat.js";
import { describeTerms, isClubList, nameOf } from "../text/narration.js";
import { displayName } from "../text/players.js";
import { formatList, t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */
/** @import { NameField } from "./name.js" */

/** @typedef {"join" | "share" | "answer" | "joining" | "await" | "watch"} Part what the reader has to do */

/** The card over a game that has not started: a seat to take, a link to share, or an offer to answer. */
export class WaitingRoom {
  /** Whether the reader called the game off. */
  cancelled = false;
  #commitment = "";
  #matched = false;
  #joining = false;
  #name;
  #join;
  /** @type {Record<string, string>} what a refusal to seat the reader means in this game */
  #reasons = {};

  /**
   * @param {string} id
   * @param {NameField} name
   * @param {() => void} onSignedIn called before joining, so that the deal reaches the right player
   */
  constructor(id, name, onSignedIn) {
    this.#name = name;
    this.#join = () => withRetries(() => takeSeat(id, this.#commitment));
    onSubmit(
      "take-seat",
      async (fields) => {
        await name.signIn(fields.name);
        onSignedIn();
        await takeSeat(id, this.#commitment);
      },
      this.#reasons,
    );
    onPress("accept", this.#join, this.#reasons);
    for (const button of ["abort", "decline", "withdraw"]) {
      onPress(button, async () => {
        this.cancelled = true;
        // Otherwise the queue would take us for the one who was stood up, and put us back in it.
        if (this.#matched) await (await import("../net/queue.js")).queue.leave();
        await api.abort(id);
      });
    }

    const link = byId("link", HTMLInputElement);
    link.value = location.origin + gamePath(id);
    byId("local-address").hidden = !isLocalHost(location.hostname);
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
    byId("waiting-room").hidden = game.status !== "waiting";
    if (game.status !== "waiting") return;
    const part = partOf(game, seat, this.#name.me?.id);
    this.#commitment = game.setup.commitment;
    this.#matched = game.setup.origin === "match";
    for (const id of ["join", "share", "answer", "await"]) byId(id).hidden = id !== part;
    byId("withdraw").hidden = game.setup.origin === "tournament";
    byId("club-list").hidden = !isClubList(game.setup.lexicon);
    if (isClubList(game.setup.lexicon))
      this.#reasons.forbidden = t("You are not a member of this club. Sign in as one, or stay and watch.");
    byId("waiting-room-terms").textContent = describeTerms(game);
    byId("waiting-room-title").textContent = title(game, part);
    if (part !== "joining" || this.#joining) return;
    this.#joining = true;
    attempt(byId("accept", HTMLButtonElement), this.#join, this.#reasons);
  }
}

/**
 * @param {Game} game
 * @param {number | null} seat
 * @param {string} [me]
 * @returns {Part}
 */
function partOf({ setup: { reserved, origin, creator } }, seat, me = "") {
  if (!reserved.length) return seat === null ? "join" : "share";
  if (seat !== null) return "await";
  if (!reserved.includes(me)) return "watch";
  return origin === "match" || origin === "tournament" || creator === me ? "joining" : "answer";
}

/**
 * @param {Game} game
 * @param {Part} part
 */
function title(game, part) {
  const { players, setup } = game;
  switch (part) {
    case "share":
      return setup.seats > 2 ? t("Invite your friends") : t("Invite a friend");
    case "join":
      return players.length ? t("{name} invites you to play", { name: nameOf(game, 0) }) : t("Take a seat");
    case "joining":
      return t("Taking your seat…");
    case "answer": {
      const name = nameOf(game, Math.max(setup.reserved.indexOf(setup.creator), 0));
      return setup.origin === "rematch"
        ? t("{name} offers a rematch", { name })
        : t("{name} invites you to play", { name });
    }
    default:
      return t("Waiting for {names}", {
        names: formatList(players.filter(({ joined }) => !joined).map(displayName)),
      });
  }
}
