import { squaresOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { snapshotAt } from "../model/sheet.js";
import { letterAt, withTiles } from "../model/squares.js";
import { suggestionButton } from "../panels/suggestion.js";
import { positionAt, setupOf } from "../replay/position.js";
import { describeStep } from "../text/entries.js";
import { points } from "../text/narration.js";
import { t } from "../text/translate.js";
import { describeMissed } from "./summary.js";

/** @import { Suggestion } from "../model/events.js" */
/** @import { ReviewedTurn } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */

/** The best moves of the current turn. Pressing one lays it on the board in place of what was played. */
export class BestMoves {
  #viewer;
  #turns;
  /** @type {[HTMLElement, Suggestion][]} */
  #buttons = [];
  /** @type {Suggestion | null} */
  #previewed = null;

  /**
   * @param {Viewer} viewer
   * @param {ReviewedTurn[]} turns
   */
  constructor(viewer, turns) {
    this.#viewer = viewer;
    this.#turns = turns;
  }

  /** @param {number} step */
  show(step) {
    const { sheet } = this.#viewer;
    const turn = this.#turns.find(({ entry }) => entry === step - 1);
    const best = turn?.best ?? [];
    const why = turn
      ? t("The rack is not known, or it allowed no move.")
      : t("Step to a turn to see its best moves.");
    const buttons = best.map((move) => suggestionButton(move, sheet.language));
    this.#previewed = null;
    this.#buttons = buttons.map((button, index) => [button, best[index]]);
    byId("best-moves").replaceChildren(
      ...(buttons.length ? buttons : [element("p", { class: "hint" }, why)]),
    );
    byId("reviewed-turn").replaceChildren(
      element("span", { class: "name" }, t("Best moves")),
      " ",
      turn && best.length
        ? element(
            "b",
            { class: turn.missed ? "loss" : "gain" },
            turn.missed ? describeMissed(turn.missed) : t("Top score"),
          )
        : "",
    );
    if (turn?.missed) {
      // On a phone the pane is off the screen, so the best move is also offered under the board.
      const shortcut = element(
        "button",
        { type: "button", class: "best" },
        t("Best: {points}", { points: points(best[0].score) }),
      );
      byId("status").firstElementChild?.append(" ", shortcut);
      this.#buttons.push([shortcut, best[0]]);
    }
    for (const [button, move] of this.#buttons) {
      button.setAttribute("aria-pressed", "false");
      button.onclick = () => this.#preview(step, this.#previewed === move ? null : move);
    }
  }

  /**
   * @param {number} step
   * @param {Suggestion | null} move null for what was played
   */
  #preview(step, move) {
    const { sheet, board } = this.#viewer;
    this.#previewed = move;
    for (const [button, each] of this.#buttons) button.setAttribute("aria-pressed", `${each === move}`);
    const description = move
      ? t("{word} at {square} would have scored {points}.", {
          word: move.word.toUpperCase(),
          square: move.square,
          points: points(move.score),
        })
      : describeStep(sheet, step);
    board.show(move ? positionWith(sheet, step, move) : positionAt(sheet, step));
    byId("status").lastElementChild?.replaceChildren(description);
    byId("board").scrollIntoView({ block: "nearest" });
    announce(description);
  }
}

/**
 * @param {Viewer["sheet"]} sheet
 * @param {number} step
 * @param {Suggestion} move
 */
function positionWith(sheet, step, { tiles, score }) {
  const before = snapshotAt(sheet, step - 1).board;
  const last = tiles.reduce((a, b) => (a.row + a.col > b.row + b.col ? a : b));
  return {
    square: squaresOf(setupOf(sheet), withTiles(before, tiles), (square) =>
      letterAt(before, square) ? undefined : "trial",
    ),
    cursor: null,
    badge: { row: last.row, col: last.col, text: `${score}` },
  };
}
