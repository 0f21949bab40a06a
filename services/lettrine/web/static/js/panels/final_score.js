import { drawTile, lookOf } from "../board/tile.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { api } from "../net/api.js";
import { backoffMs, pause, withRetries } from "../net/retry.js";
import { describeEndReason, describeLeaving, describeStatus, tileName } from "../text/narration.js";
import { formatRating, formatRatingChange } from "../text/players.js";
import { formatScore, formatSigned, t } from "../text/translate.js";
import { nameplate } from "./nameplate.js";

/** @import { RatingChange } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/** @type {Promise<RatingChange[] | null> | undefined} */
let awaitedRatings;

/**
 * Show how a finished game came out: each score, what the last racks and overtime changed, and the ranking.
 * @param {Game} game
 * @param {number | null} mine the reader's seat
 */
export async function showFinalScore(game, mine) {
  if (!game.ending) return;
  draw(game, mine, game.setup.rated ? [] : null);
  if (!game.setup.rated) return;
  awaitedRatings ??= awaitRatings(game.setup.game);
  const ratings = await awaitedRatings;
  draw(game, mine, ratings);
  if (!ratings) {
    const text = t(
      "This game did not count for ratings. A game by invitation, a rematch or a tournament’s game counts only once both players have laid a tile, and only ten a day count between the same two.",
    );
    byId("final-score").append(element("p", { class: "hint", id: "not-counted" }, text));
    announce(text, "notice-announcements");
  } else if (mine !== null) {
    const change = ratings[mine];
    const values = { rating: formatRating(change.after), change: formatRatingChange(change) };
    announce(t("Your rating is now {rating} ({change}).", values), "notice-announcements");
  }
}

/**
 * A game is rated a moment after its end, when it is archived.
 * @param {string} id
 * @returns {Promise<RatingChange[] | null>} null if it did not count
 */
async function awaitRatings(id) {
  for (let asked = 0; ; asked++) {
    const { ratings, pending } = await withRetries(() => api.ratings(id));
    if (!pending) return ratings;
    await pause(backoffMs(asked));
  }
}

/**
 * @param {Game} game
 * @param {number | null} mine
 * @param {RatingChange[] | null} ratings by seat; empty while they are awaited, and null if there are none
 */
function draw(game, mine, ratings) {
  if (!game.ending) return;
  const { result, scores, adjustments, penalties, racks } = game.ending;
  const overtime = penalties.some(Boolean);
  const seats = [...scores.keys()].sort((a, b) => result.ranks[a] - result.ranks[b]);
  const titles = [t("Player"), t("In play"), t("Ending"), ...(overtime ? [t("Time")] : []), t("Total")];
  const rows = seats.map((seat) =>
    element(
      "tr",
      result.winners.includes(seat) ? { class: "winner" } : {},
      element(
        "th",
        { scope: "row" },
        nameplate(game.players[seat], { linked: true, prefix: `${result.ranks[seat]}. ` }),
        ...(ratings ? [rating(ratings[seat])] : []),
        playerNote(game, seat, racks[seat]),
      ),
      element("td", {}, formatScore(scores[seat] - adjustments[seat] + penalties[seat])),
      element("td", {}, formatSigned(adjustments[seat])),
      ...(overtime ? [element("td", {}, formatSigned(0 - penalties[seat]))] : []),
      element("td", { class: "total" }, formatScore(scores[seat])),
    ),
  );
  const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
  byId("final-score").replaceChildren(
    element("p", { class: "verdict" }, describeStatus(game, mine)),
    element("p", { class: "hint" }, describeEndReason(game, result)),
    element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows)),
  );
}

/** @param {RatingChange | undefined} change */
function rating(change) {
  const line = element("small", { class: "rating" }, t("Rating"), " ");
  if (!change) line.append("…");
  else {
    const trend = change.after.rating < change.before.rating ? "loss" : "gain";
    line.append(formatRating(change.after), " ", element("b", { class: trend }, formatRatingChange(change)));
  }
  return line;
}

/**
 * Why a player left, or else the tiles that they were left with.
 * @param {Game} game
 * @param {number} seat
 * @param {string} rack
 */
function playerNote(game, seat, rack) {
  const { left } = game.players[seat];
  if (left) return element("small", {}, describeLeaving(left));
  if (!rack) return "";
  const tiles = [...rack].map((face) => drawTile(lookOf(face, game.setup.tiles.values)));
  const label = t("left with {tiles}", { tiles: [...rack].map(tileName).join(", ") });
  return element("span", { class: "tile-row", role: "img", "aria-label": label }, ...tiles);
}
