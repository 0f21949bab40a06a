import { element } from "../dom/elements.js";
import { shortLexiconName } from "../text/narration.js";
import { formatRating } from "../text/players.js";
import { t, tn } from "../text/translate.js";
import { timeChart } from "./time_chart.js";

/** @import { LexiconRating, RatingPoint } from "../net/accounts.js" */

/** The chart's bounds are multiples of this, so that its middle line is a round rating too. */
const STEP = 50;

/**
 * A player's rating in one lexicon, and how it came to be.
 * @param {string} lexicon
 * @param {LexiconRating} rating
 * @param {RatingPoint[]} points oldest first
 */
export function ratingCard(lexicon, rating, points) {
  const games = tn("{n} rated game", "{n} rated games", rating.games);
  return element(
    "section",
    { class: "card rating-card" },
    element(
      "h2",
      {},
      element("span", { class: "name" }, shortLexiconName(lexicon)),
      " ",
      element("b", {}, formatRating(rating)),
    ),
    element("p", { class: "hint" }, rating.provisional ? `${games} · ${t("provisional")}` : games),
    ...(points.length ? [chart(points)] : []),
  );
}

/** @param {RatingPoint[]} points */
function chart(points) {
  const label = t("Chart of the rating, from {first} to {last}", {
    first: formatRating(points[0]),
    last: formatRating(points[points.length - 1]),
  });
  return timeChart(
    points.map(({ at, rating }) => ({ at, value: rating })),
    { label, step: STEP, margin: 1 },
  );
}
