// What the replay of one of our games and the replay of a file have in common.

import { Board } from "../board/board.js";
import { layoutOf } from "../board/position.js";
import { copyOnPress } from "../dom/copy_button.js";
import { byId } from "../dom/elements.js";
import { Retry } from "../review/retry.js";
import { Reviewer } from "../review/reviewer.js";
import { contestInPlay, onAidsSwitched } from "../site/aids_switch.js";
import { defineWords } from "../words/asking.js";
import { reviewInAddress, stepInAddress } from "./address.js";
import { enablePanes } from "./panes.js";
import { setupOf, wordTermsOf } from "./position.js";
import { Stepper } from "./stepper.js";
import { Viewer } from "./viewer.js";

/** @import { Sheet } from "../model/sheet.js" */
/** @import { Subject } from "../net/reviews.js" */
/** @import { Contest } from "../site/aids_switch.js" */

export class ReplayPage {
  #stepper = new Stepper();
  #retry = new Retry();
  /** @type {Viewer | undefined} */
  viewer;
  /** @type {Reviewer | undefined} */
  #reviewer;
  /** @type {Contest | null} */
  #contest = null;
  openPane = enablePanes((id) => {
    this.#reviewer?.show(id === "review-pane");
    this.viewer?.lines.reveal();
    this.viewer?.keepAddress();
  });

  constructor() {
    addEventListener("hashchange", () => this.viewer && this.#stepper.go(stepInAddress(this.viewer.sheet)));
    copyOnPress(byId("copy-link"), byId("link", HTMLInputElement));
    copyOnPress(byId("copy-command"), byId("command", HTMLTextAreaElement));
    onAidsSwitched((contest) => {
      this.#contest = contest;
      byId("to-analysis").toggleAttribute("inert", contest !== null);
      this.#reviewer?.switchAids(contest);
    });
    contestInPlay();
  }

  /**
   * @param {Sheet} sheet
   * @param {Subject} subject what to send for its review
   */
  show(sheet, subject) {
    const reviewWanted = reviewInAddress();
    byId("replay").hidden = false;
    byId("replay").dataset.stage = "ready";
    this.#reviewer?.dismiss();
    this.openPane("sheet-pane");
    // One board serves every sheet, since the keys and the dragging of a retry are bound to it.
    const board = this.viewer?.board ?? this.#createBoard(sheet);
    this.viewer = new Viewer(sheet, this.#stepper, board);
    this.#reviewer = new Reviewer(this.viewer, subject, this.#retry);
    this.#reviewer.switchAids(this.#contest);
    if (reviewWanted) this.openPane("review-pane");
  }

  /** @param {Sheet} first */
  #createBoard(first) {
    const board = new Board(byId("board"), layoutOf(setupOf(first)));
    const terms = () => wordTermsOf(this.viewer?.sheet ?? first);
    defineWords(board, terms, (square) => this.#retry.asksMeaning(square));
    return board;
  }

  /** Put a failed check where it cannot be missed. */
  warn() {
    this.openPane("fairness-pane");
    byId("finding").scrollIntoView({ block: "nearest" });
  }
}
