import { byId, element } from "../dom/elements.js";
import { suggestionButton } from "../panels/suggestion.js";
import { formatTime } from "../text/clocks.js";
import { formatPercent } from "../text/room_terms.js";
import { describeInvalid, describeOwnScore, describePlayerCount, describeToppers } from "../text/rounds.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { NamedMove, RoomView, RoundResult } from "./room.js" */
/** @import { ShownMove } from "./shown_move.js" */

/**
 * A closed round: its top, the reader's answer, the other good moves and what the players found.
 * @param {RoomView} room
 * @param {RoundResult} result
 * @param {(shown: ShownMove) => void} onChoice called for a move that the reader wants on the board
 */
export function showRound(room, result, onChoice) {
  const { round, board, top, mine, best, found, players, topped } = result;
  /** @type {(move: NamedMove, note: string) => HTMLElement} */
  const button = (move, note) => {
    const made = suggestionButton(move, room.language, note);
    made.setAttribute("aria-pressed", "false");
    made.onclick = () => {
      releaseMoves();
      made.setAttribute("aria-pressed", "true");
      onChoice({ round, board, move, top: move === top });
    };
    return made;
  };
  const gap = (/** @type {NamedMove} */ { score }) =>
    score === top.score ? t("equal top") : formatSigned(score - top.score);
  const own = mine?.word && mine.square ? { word: mine.word, square: mine.square, score: mine.score } : null;

  byId("round-result").replaceChildren(
    ...section(t("The top"), [
      button(top, players > 1 ? t("found by {n}/{players}", { n: topped, players }) : ""),
      element(
        "button",
        { type: "button", class: "link", "data-define": top.word },
        t("What does {word} mean?", { word: top.word.toUpperCase() }),
      ),
    ]),
    ...section(t("Your answer"), [
      ...(own ? [button(own, describeOwnScore(result))] : mine ? [hint(t("You played no move."))] : []),
      ...(mine?.invalid_words.length
        ? [element("p", { class: "problem" }, describeInvalid(mine.invalid_words))]
        : []),
      ...(mine ? [figures(room, result, mine)] : []),
    ]),
    ...section(
      t("Equal and next-best moves"),
      best.map((move) => button(move, gap(move))),
    ),
    ...section(
      t("What the players found"),
      players > 1 || !mine
        ? [
            hint(describeToppers(result)),
            ...found.map((move) => button(move, describePlayerCount(move.players))),
          ]
        : [],
    ),
  );
}

/** No move of the pane is on the board any longer. */
export function releaseMoves() {
  byId("round-result").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function section(title, content) {
  return content.length
    ? [element("div", { class: "suggestions" }, element("h3", {}, title), ...content)]
    : [];
}

/** @param {string} text */
function hint(text) {
  return element("p", { class: "hint" }, text);
}

/**
 * @param {RoomView} room
 * @param {RoundResult} result
 * @param {import("./room.js").OwnResult} mine
 */
function figures(room, { players, taken_ms }, { total, negative, percent, rank }) {
  const pairs = [
    [t("Running total"), `${total}`],
    [t("Negative"), formatSigned(negative)],
    [t("Percent"), formatPercent(percent)],
    ...(players > 1 ? [[t("Rank"), `${rank}/${players}`]] : []),
    ...(room.topping ? [[t("Time"), formatTime(taken_ms)]] : []),
  ];
  const items = pairs.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  return element("dl", { class: "figures" }, ...items);
}
