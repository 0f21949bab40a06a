import { element } from "../dom/elements.js";
import { gamePath } from "../net/api.js";
import { formatRatingChange } from "../text/players.js";
import { formatDate, formatScore, formatSigned, t } from "../text/translate.js";
import { about, nameplates, summarizeTerms } from "./rows.js";

/** @import { PastGame } from "../net/accounts.js" */

/**
 * A game that is over, as it went for one player.
 * @param {PastGame} game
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
 * @param {PastGame} game
 * @param {number} seat
 */
function outcomeOf({ result }, seat) {
  if (!result) return "cancelled";
  if (!result.winners.includes(seat)) return "lost";
  return result.winners.length > 1 ? "drawn" : "won";
}
