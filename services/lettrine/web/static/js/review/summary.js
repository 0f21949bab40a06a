// What a review says of the whole game.

import { byId, closestToTarget, element } from "../dom/elements.js";
import { patch } from "../dom/patch.js";
import { formatChance } from "../text/advice.js";
import { playerName } from "../text/entries.js";
import { points, shortLexiconName } from "../text/narration.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Review, ReviewedTurn } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */

/** A beginner errs on most turns, and a list or a chart of them all would point at none. */
const LISTED_A_PLAYER = 3;

/**
 * @param {Review} review
 * @param {number | null} seat null for everybody's
 * @returns {ReviewedTurn[]} the costliest first
 */
export function mistakesOf({ turns }, seat) {
  return turns
    .filter((turn) => turn.reason && (seat ?? turn.seat) === turn.seat)
    .sort((a, b) => (b.equity_lost ?? 0) - (a.equity_lost ?? 0));
}

/** @param {Review} review */
function costliestOf(review) {
  return review.players.flatMap((_, seat) => mistakesOf(review, seat).slice(0, LISTED_A_PLAYER));
}

/** @param {ReviewedTurn} turn */
function describeCost({ equity_lost }) {
  return t("cost about {points}", { points: points(Math.round(equity_lost ?? 0)) });
}

/**
 * Show each player's accuracy and luck, the costliest mistakes, and on the score sheet all of them.
 * @param {Viewer} viewer
 * @param {Review | null} review null to take it all away
 */
export function showSummary(viewer, review) {
  const { sheet } = viewer;
  const mistakes = review ? mistakesOf(review, null) : [];
  viewer.lines.annotate(new Map(mistakes.map((turn) => [turn.entry + 1, describeCost(turn)])));
  byId("accuracies").replaceChildren(
    ...(review?.players ?? []).map((player, seat) => accuracyCard(playerName(sheet, seat), seat, player)),
  );
  const buttons = (review ? costliestOf(review) : []).map((turn) =>
    element(
      "button",
      {
        type: "button",
        class: "suggestion mistake",
        "data-key": `${turn.entry}`,
        "data-seat": `${turn.seat}`,
      },
      element("span", { class: "name" }, playerName(sheet, turn.seat)),
      " ",
      element("small", {}, t("Turn {turn}", { turn: turn.turn })),
      " ",
      element("span", {}, describeCost(turn)),
    ),
  );
  const none = element("p", { class: "hint" }, t("No mistake was found."));
  patch(byId("mistakes"), ...(buttons.length ? buttons : [none]));
  byId("mistakes").onclick = (event) => {
    const pressed = closestToTarget(event, "button");
    if (!pressed) return;
    viewer.go(Number(pressed.dataset.key) + 1);
    byId("board").scrollIntoView({ block: "nearest" });
  };
  byId("review-lexicon").textContent = review
    ? t("Lexicon: {lexicon}.", { lexicon: shortLexiconName(review.lexicon) })
    : "";
}

/**
 * Chart the chances of winning, with marks on the costliest mistakes.
 * @param {Viewer} viewer
 * @param {Review | null} review null to go back to the scores
 * @param {number} seat whose curve to draw if there are two players, since one mirrors the other
 */
export function showChances(viewer, review, seat) {
  if (!review?.chances.length) return viewer.chartScores();
  const { sheet } = viewer;
  const steps = Array.from({ length: sheet.entries.length + 1 }, (_, step) =>
    review.chances.at(review.turns.filter(({ entry }) => entry < step).length),
  );
  const pair = sheet.players.length === 2;
  // The chances after the last turn are the result. If that came of a resignation, the turn is not to blame.
  const last = review.turns.at(-1);
  if (pair && last?.played && last.entry + 1 < sheet.entries.length) {
    const chance = last.played.win_chance;
    steps[last.entry + 1] = last.seat ? [1 - chance, chance] : [chance, 1 - chance];
  }
  const curves = (pair ? [seat] : [...sheet.players.keys()]).map((each) => ({
    seat: each,
    values: steps.map((chances) => chances?.[each] ?? 0),
  }));
  const name = playerName(sheet, seat);
  const title = pair ? t("Chances of winning for {name}", { name }) : t("Chances of winning");
  viewer.showChart(title, {
    label: title,
    curves,
    low: 0,
    high: 1,
    gridlines: [0, 0.5, 1],
    format: formatChance,
    marks: costliestOf(review).map((turn) => ({
      step: turn.entry + 1,
      seat: turn.seat,
      text: `${playerName(sheet, turn.seat)} · ${describeCost(turn)}`,
    })),
  });
}

/**
 * @param {string} name
 * @param {number} seat
 * @param {Review["players"][number]} player
 */
function accuracyCard(name, seat, { accuracy, equity_lost, luck }) {
  const bar = element("span", { class: "bar" });
  bar.style.setProperty("--share", `${accuracy ?? 0}`);
  /** @type {(label: string, figure: number) => (Node | string)[]} */
  const line = (label, figure) => [
    element("small", {}, label),
    " ",
    element("span", { class: "figure" }, formatSigned(Math.round(figure) || 0)),
    " ",
  ];
  return element(
    "li",
    { "data-seat": `${seat}` },
    element("span", { class: "name" }, name),
    " ",
    element("b", {}, accuracy === null ? "–" : formatChance(accuracy)),
    bar,
    ...(accuracy === null
      ? [element("small", {}, t("No turn to judge"))]
      : [...line(t("Points given up"), -equity_lost), ...line(t("Luck"), luck)]),
  );
}
