// What a game's page adds when the game is a tournament's.

import { byId } from "../dom/elements.js";
import { tournamentPath } from "../net/tournaments.js";
import { displayName } from "../text/players.js";
import { formatList, formatMoment, t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

/**
 * @param {Game} game
 * @param {number | null} seat the reader's
 */
export function showTournamentGame({ tournament, joinBy }, seat) {
  if (!tournament) return;
  for (const link of document.querySelectorAll("a.to-tournament")) {
    link.setAttribute("href", tournamentPath(tournament));
    link.removeAttribute("hidden");
  }
  for (const control of document.querySelectorAll(".rematch, .new-game")) control.setAttribute("hidden", "");
  if (!joinBy) return;
  const when = formatMoment(joinBy);
  byId("forfeit-time").hidden = false;
  byId("forfeit-time").textContent =
    seat === null
      ? t("Whoever is still absent {when} forfeits.", { when })
      : t(
          "The game starts as soon as your opponent joins. If they are still absent {when}, you win by forfeit.",
          { when },
        );
}

/** @param {Game} game one that was aborted */
export function explainUnplayed({ abortedFor, players }) {
  if (abortedFor === "director") return t("The tournament’s page shows what counts.");
  if (abortedFor !== "expired") return t("A player withdrew, or the tournament ended.");
  const absent = players.filter(({ joined }) => !joined).map(displayName);
  return t("Forfeited by {names}, for not joining in time.", { names: formatList(absent) });
}
