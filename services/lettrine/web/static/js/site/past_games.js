import { byId, element } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { accounts } from "../net/accounts.js";
import { gamePath } from "../net/api.js";
import { load } from "../net/retry.js";
import { formatRatingChange } from "../text/players.js";
import { formatDate, formatScore, formatSigned, t } from "../text/translate.js";
import { about, nameplates, showRows, summarizeTerms } from "./rows.js";

/** @import { Named, RatingChange } from "../model/events.js" */
/** @import { PastGame } from "../net/accounts.js" */

/**
 * From the archive, or as a view has it just after its end.
 * @typedef {Omit<PastGame, "players" | "private"> & {
 *   players: (Named & { id: string, score: number, rating?: RatingChange | null })[]
 * }} EndedGame
 */

/**
 * Fill `#past` with a player's games. The button `#more` adds older ones.
 * @param {string} player an id
 * @param {PastGame[]} [shown]
 * @param {string} [before] where the next page starts
 */
export async function showPastGames(player, shown = [], before = "") {
  const { games, next } = await load(() => accounts.history(player, before));
  const all = [...shown, ...games];
  const rows = all.map((game) => pastRow(game, player));
  showRows(byId("past"), rows, t("No game has ended yet."));
  if (shown.length) rows[shown.length]?.focus();
  byId("more").hidden = !next;
  onPress("more", () => showPastGames(player, all, next ?? ""));
}

/**
 * A game that is over, as it went for one player.
 * @param {EndedGame} game
 * @param {string} player an id
 */
export function pastRow(game, player) {
  const own = game.players.filter(({ id }) => id === player);
  const others = game.players.filter(({ id }) => id !== player);
  const outcome = outcomeOf(game, game.players.indexOf(own[0]));
  const words = { won: t("Won"), drawn: t("Drawn"), lost: t("Lost"), cancelled: t("Cancelled") };
  const change = own[0]?.rating;
  const scores = game.result ? [...own, ...others].map(({ score }) => formatScore(score)).join(" – ") : "";
  const spread =
    game.result && own.length === 1 && others.length === 1 ? own[0].score - others[0].score : null;
  const details = [
    scores,
    spread === null ? "" : t("Spread {spread}", { spread: formatSigned(spread) }),
    change ? t("Rating {change}", { change: formatRatingChange(change) }) : "",
  ];
  return element(
    "a",
    { class: "row", href: gamePath(game.id) + (game.result ? "/replay" : "") },
    about(
      others.length ? nameplates(others) : [t("No opponent")],
      `${formatDate(game.ended_at)} · ${summarizeTerms(game, game.time_control)}`,
    ),
    element(
      "span",
      { class: "aside" },
      element("b", { "data-outcome": outcome }, words[outcome]),
      ...details.filter(Boolean).flatMap((detail) => [" ", element("small", {}, detail)]),
    ),
  );
}

/**
 * @param {EndedGame} game
 * @param {number} seat
 */
function outcomeOf({ result }, seat) {
  if (!result) return "cancelled";
  if (!result.winners.includes(seat)) return "lost";
  return result.winners.length > 1 ? "drawn" : "won";
}
