import { element, svgElement } from "../dom/elements.js";
import { formatRating } from "../text/players.js";
import { formatDate, t, tn } from "../text/translate.js";
import { shortLexiconName } from "./rows.js";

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

/**
 * Games are evenly spaced, so that one busy evening is not a single upright stroke.
 * @param {RatingPoint[]} points
 */
function chart(points) {
  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...ratings) + 1) / STEP) * STEP;
  const y = (/** @type {number} */ rating) => (100 * (high - rating)) / (high - low);
  const [first, last] = [points[0], points[points.length - 1]];
  const drawn = points.length > 1 ? ratings : [first.rating, first.rating];
  const curve = drawn.map((rating, index) => `${(100 * index) / (drawn.length - 1)},${y(rating)}`).join(" ");
  const gridlines = [low, (low + high) / 2, high].flatMap((rating) => [
    svgElement("line", { x1: "0", x2: "100%", y1: `${y(rating)}%`, y2: `${y(rating)}%` }),
    svgElement("text", { x: "-7", y: `${y(rating)}%`, dy: "0.35em", "text-anchor": "end" }, `${rating}`),
  ]);
  const label = t("Chart of the rating, from {first} to {last}", {
    first: formatRating(first),
    last: formatRating(last),
  });
  return svgElement(
    "svg",
    { class: "rating-chart", role: "img", "aria-label": label },
    ...gridlines,
    svgElement(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svgElement("polygon", { points: `0,100 ${curve} 100,100` }),
      svgElement("polyline", { points: curve }),
    ),
    svgElement("circle", { cx: "100%", cy: `${y(last.rating)}%`, r: "4" }),
    svgElement("text", { x: "0", y: "100%", dy: "1.5em" }, formatDate(first.at)),
    svgElement("text", { x: "100%", y: "100%", dy: "1.5em", "text-anchor": "end" }, formatDate(last.at)),
  );
}
