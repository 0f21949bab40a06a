import { byId, element } from "../dom/elements.js";
import { shortLexiconName } from "../site/rows.js";
import { playerName } from "../text/entries.js";
import { points } from "../text/narration.js";
import { language, t, tn } from "../text/translate.js";

/** @import { Review } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */

const MARKS = { lead: "▲", miss: "?" };
const percents = new Intl.NumberFormat(language, { style: "percent" });

/**
 * Show what a review says of the whole game: shares, turning points, and the points missed on each line.
 * @param {Viewer} viewer
 * @param {Review} review
 */
export function showSummary(viewer, review) {
  const { sheet } = viewer;
  byId("shares").replaceChildren(
    ...review.players.map((player, seat) => share(playerName(sheet, seat), seat, player)),
  );
  byId("review-basis").textContent = t(
    "Each turn is compared with its top score, in this lexicon: {lexicon}. The top score is not always the wisest move.",
    { lexicon: shortLexiconName(review.lexicon) },
  );
  for (const { entry, missed } of review.turns) {
    if (missed) viewer.lines.annotate(entry + 1, describeMissed(missed));
  }

  const turning = review.turning_points.flatMap(({ turn, reason }) =>
    review.turns.filter((each) => each.turn === turn).map((each) => ({ ...each, reason })),
  );
  const buttons = turning.map(({ entry, turn, seat, missed, reason }) => {
    const name = playerName(sheet, seat);
    const text =
      reason === "lead"
        ? t("{name} takes the lead", { name })
        : t("{name} misses {points}", { name, points: points(missed) });
    const button = element(
      "button",
      { type: "button", class: "suggestion turning" },
      element("b", { "data-reason": reason, "aria-hidden": "true" }, MARKS[reason]),
      element("span", { class: "name" }, text),
      " ",
      element("small", {}, t("Turn {turn}", { turn })),
    );
    button.onclick = () => viewer.go(entry + 1);
    viewer.chart.mark(entry + 1, seat, { reason, sign: MARKS[reason], text });
    return button;
  });
  const none = element("p", { class: "hint" }, t("The lead never changed hands, and nobody missed much."));
  byId("turning-points").replaceChildren(...(buttons.length ? buttons : [none]));
}

/** @param {number} missed */
export function describeMissed(missed) {
  return tn("{n} point missed", "{n} points missed", missed);
}

/**
 * @param {string} name
 * @param {number} seat
 * @param {Review["players"][number]} player
 */
function share(name, seat, { scored, possible, share }) {
  const bar = element("span", { class: "bar" });
  bar.style.setProperty("--share", `${share ?? 0}`);
  return element(
    "li",
    { "data-seat": `${seat}` },
    element("span", { class: "name" }, name),
    " ",
    element("b", {}, share === null ? "–" : percents.format(share)),
    bar,
    element(
      "small",
      {},
      share === null ? t("No turn to judge") : t("{scored} of a possible {possible}", { scored, possible }),
    ),
  );
}
