import { element } from "../dom/elements.js";
import { isAcceptance, isWithdrawn, stakeOf } from "../model/challenges.js";
import { startName } from "../model/notation.js";
import { describeReturned } from "../text/challenges.js";
import { describeLeaving, formatScoreBreakdown, nameOf } from "../text/narration.js";
import { formatList, formatScore, formatSigned, t, tn } from "../text/translate.js";

/** @import { Challenged, TurnEvent } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/**
 * Show the score sheet, scrolled to its end unless the reader has gone back up it.
 * @param {HTMLElement} sheet
 * @param {Game} game
 */
export function showHistory(sheet, game) {
  const atEnd = sheet.scrollHeight - sheet.scrollTop - sheet.clientHeight < 40;
  const lines = [
    ...game.history.flatMap((turn, index) => {
      const { seat, points } =
        turn.type === "challenged"
          ? stakeOf(turn)
          : { seat: turn.seat, points: turn.type === "moved" ? turn.score : 0 };
      const made = line(game, seat, describe(game, turn), points, turn.scores);
      made.classList.toggle("withdrawn", isWithdrawn(game.history, index));
      return [...houseWordLines(game, index), made];
    }),
    ...houseWordLines(game, game.history.length),
    ...lastLines(game),
  ];
  sheet.replaceChildren(
    lines.length ? element("ol", {}, ...lines) : element("p", { class: "hint" }, t("No turn yet.")),
  );
  if (atEnd) sheet.scrollTop = sheet.scrollHeight;
}

/**
 * @param {string} start
 * @param {string} word with its blanks in lower case
 * @param {string} language the game's
 */
export function writeMove(start, word, language) {
  const letters = [...word].map((sign) =>
    sign === sign.toUpperCase() ? sign : element("i", { title: t("blank") }, sign.toUpperCase()),
  );
  return [
    element("span", { class: "start" }, start),
    " ",
    element("b", { class: "main-word", lang: language, translate: "no" }, ...letters),
  ];
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {(Node | string)[]} what
 * @param {number} points
 * @param {number[]} scores
 */
function line(game, seat, what, points, scores) {
  return element(
    "li",
    {},
    element("span", { class: "name" }, nameOf(game, seat)),
    element("span", { class: "what" }, ...what),
    element("b", { class: "points" }, points ? formatSigned(points) : ""),
    element("span", { class: "total" }, formatScore(scores[seat])),
  );
}

/**
 * @param {Game} game
 * @param {TurnEvent} turn
 * @returns {(Node | string)[]}
 */
function describe(game, turn) {
  switch (turn.type) {
    case "moved": {
      const [main] = turn.words;
      const { language } = game.setup;
      const [start, space, word] = writeMove(startName(main, language), main.word, language);
      return [
        start,
        space,
        definable(
          word,
          turn.words.map((each) => each.word),
        ),
        ...(turn.words.length > 1 || turn.bonus ? [element("small", {}, formatScoreBreakdown(turn))] : []),
      ];
    }
    case "swapped":
      return [tn("swapped {n} tile", "swapped {n} tiles", turn.count), turn.tiles ? ` (${turn.tiles})` : ""];
    case "skipped":
      return [isAcceptance(turn) ? t("accepted the move") : t("skipped")];
    case "challenged":
      return describeRuling(turn);
    case "challenge_lapsed":
      return [t("did not answer")];
    case "resigned":
      return [describeLeaving(turn.by_operator ? "operator" : "resigned")];
    case "forfeited":
      return [describeLeaving(turn.reason)];
  }
}

/**
 * It is no stop for the Tab key, which would have dozens to pass: the board has the same words.
 * @param {Node | string} written
 * @param {string[]} words
 */
function definable(written, words) {
  return element("button", { type: "button", tabindex: "-1", "data-define": words.join(" ") }, written);
}

/**
 * @param {Game} game
 * @param {number} index of the turn that they came before
 */
function houseWordLines(game, index) {
  const accepted = game.houseWords.filter(({ after }) => after === index);
  return accepted.map(({ word, seat }) => {
    const written = definable(element("b", { class: "main-word", translate: "no" }, word), [word]);
    const what = element(
      "span",
      { class: "what" },
      written,
      element("small", {}, t("accepted as a house word")),
    );
    return element("li", {}, element("span", { class: "name" }, nameOf(game, seat)), what);
  });
}

/** @param {Challenged} challenge */
function describeRuling({ words, withdrawal, bonus, turn_lost }) {
  const failure = turn_lost ? t("failed challenge, turn lost") : t("failed challenge");
  const notes = [
    t("Challenged: {words}.", { words: formatList(words) }),
    describeReturned(withdrawal?.returned ?? ""),
  ];
  return [
    withdrawal ? t("withdrawn") : bonus ? t("challenge bonus") : failure,
    ...notes.filter(Boolean).map((note) => element("small", {}, note)),
  ];
}

/** @param {Game} game */
function lastLines(game) {
  if (!game.ending) return [];
  const { adjustments, penalties, racks, scores } = game.ending;
  const unpenalised = scores.map((score, seat) => score + penalties[seat]);
  return [
    ...adjustments.flatMap((points, seat) => {
      const what = points > 0 ? t("laid their last tile") : t("left with {tiles}", { tiles: racks[seat] });
      return points ? [line(game, seat, [what], points, unpenalised)] : [];
    }),
    ...penalties.flatMap((points, seat) =>
      points ? [line(game, seat, [t("time penalty")], -points, scores)] : [],
    ),
  ];
}
