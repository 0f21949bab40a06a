// What the replay of one of our games and the replay of a file have in common.

import { copyOnPress } from "../dom/copy_button.js";
import { byId } from "../dom/elements.js";
import { Reviewer } from "../review/reviewer.js";
import { stepInAddress } from "./address.js";
import { enablePanes } from "./panes.js";
import { Stepper } from "./stepper.js";
import { Viewer } from "./viewer.js";

/** @import { Sheet } from "../model/sheet.js" */
/** @import { Subject } from "../net/reviews.js" */

export class ReplayPage {
  #stepper = new Stepper();
  /** @type {Viewer | undefined} */
  viewer;
  /** @type {Reviewer | undefined} */
  #reviewer;
  openPane = enablePanes((id) =>
    id === "review-pane" ? this.#reviewer?.start() : this.viewer?.lines.reveal(),
  );

  constructor() {
    addEventListener("hashchange", () => this.viewer && this.#stepper.go(stepInAddress(this.viewer.sheet)));
    copyOnPress(byId("copy-link"), byId("link", HTMLInputElement));
    copyOnPress(byId("copy-command"), byId("command", HTMLTextAreaElement));
  }

  /**
   * @param {Sheet} sheet
   * @param {Subject} subject what to send for its review
   */
  show(sheet, subject) {
    const reviewWanted = location.hash === "#review";
    byId("replay").hidden = false;
    byId("replay").dataset.stage = "ready";
    this.openPane("sheet-pane");
    this.viewer = new Viewer(sheet, this.#stepper);
    this.#reviewer?.dismiss();
    this.#reviewer = new Reviewer(this.viewer, subject);
    if (reviewWanted) this.openPane("review-pane");
  }

  /** Put a failed check where it cannot be missed. */
  warn() {
    this.openPane("fairness-pane");
    byId("finding").scrollIntoView({ block: "nearest" });
  }
}
