import { confirmed } from "../dom/confirm.js";
import { byId, closestToTarget } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { tournaments } from "../net/tournaments.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";
import { askForPairing, askForResult } from "./correcting.js";
import { enableNameEntry } from "./name_entry.js";
import { enableScoreEntry } from "./score_entry.js";

/** @import { Shown, TournamentFeed } from "../net/tournament_feed.js" */

/** The director's card, and their buttons among the standings and the pairings. */
export class Director {
  #shown;

  /**
   * @param {Shown} shown
   * @param {TournamentFeed} feed
   */
  constructor(shown, feed) {
    const { id } = shown.tournament;
    const redraw = () => feed.want({});
    this.#shown = shown;
    this.drafts = enableScoreEntry(id, redraw);
    enableNameEntry(id);
    onPress("start", () => tournaments.order(id, "start"), {
      too_early: t("A tournament needs two players to start."),
    });
    onPress("finish", async () => {
      const cost = t(
        "The standings stay as they are, and games that are not over do not count. This cannot be undone.",
      );
      if (await confirmed(t("End the tournament now?"), cost, t("End the tournament")))
        await tournaments.order(id, "finish");
    });
    onPress("change-pairing", async () => {
      await feed.want({ standings: Number.POSITIVE_INFINITY, round: null });
      askForPairing(this.#shown);
    });
    byId("pairings").addEventListener("click", (event) => {
      const wanted = Number(closestToTarget(event, "[data-correct]")?.dataset.correct);
      const pairing = this.#shown.pairings.find(({ number }) => number === wanted);
      if (pairing) askForResult(id, pairing, () => this.drafts.delete(wanted) && redraw());
    });
    byId("standings").addEventListener("click", (event) => {
      const button = closestToTarget(event, "[data-player]");
      if (button instanceof HTMLButtonElement)
        attempt(button, () => this.#toggleEntry(button.dataset.player), {
          too_early: t("That game is not over. Its player can come back once it is."),
          game_in_progress: t("A round robin takes no new player once it has started."),
        });
    });
  }

  /** @param {Shown} shown */
  show(shown) {
    const { status, format, over_the_board } = shown.tournament;
    this.#shown = shown;
    byId("directing").hidden = status === "finished";
    byId("start").hidden = status !== "waiting";
    byId("change-pairing").hidden = status !== "playing" || format !== "swiss";
    byId("names-form").hidden = !over_the_board || (status === "playing" && format === "round_robin");
    byId("scores-hint").hidden =
      !over_the_board || !shown.pairings.some(({ outcome }) => !outcome) || status !== "playing";
    byId("online-hint").hidden = over_the_board || status !== "waiting";
  }

  /** @param {string | undefined} id a player's */
  async #toggleEntry(id) {
    const { tournament, standings, own } = this.#shown;
    const player = standings.find((each) => each.id === id) ?? own;
    if (!player) return;
    if (player.active && tournament.status === "playing") {
      const question = t("Withdraw {name}?", { name: displayName(player) });
      const cost = t("They are no longer paired, and their results stay. You can bring them back.");
      if (!(await confirmed(question, cost, t("Withdraw the player")))) return;
    }
    await tournaments.order(tournament.id, player.active ? "withdraw" : "join", player.id);
  }
}
