// What the replay of one of our games and the replay of a file have in common.

import { copy } from "../dom/clipboard.js";
import { byId } from "../dom/elements.js";
import { t } from "../text/translate.js";
import { stepInAddress } from "./address.js";
import { enablePanes } from "./panes.js";
import { Stepper } from "./stepper.js";
import { Viewer } from "./viewer.js";

/** @import { Sheet } from "../model/sheet.js" */

const NOTICE_MS = 2000;

export class ReplayPage {
  #stepper = new Stepper();
  /** @type {Viewer | undefined} */
  viewer;
  openPane = enablePanes(() => this.viewer?.lines.reveal());

  constructor() {
    addEventListener("hashchange", () => this.viewer && this.#stepper.go(stepInAddress(this.viewer.sheet)));
    copyOnPress(byId("copy-link"), byId("link", HTMLInputElement));
    copyOnPress(byId("copy-command"), byId("command", HTMLTextAreaElement));
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    byId("replay").hidden = false;
    byId("replay").dataset.stage = "ready";
    this.openPane("sheet-pane");
    this.viewer = new Viewer(sheet, this.#stepper);
  }

  /** Put a failed check where it cannot be missed. */
  warn() {
    this.openPane("fairness-pane");
    byId("finding").scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {HTMLElement} button
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function copyOnPress(button, field) {
  const label = button.textContent;
  button.onclick = async () => {
    if (!(await copy(field))) return;
    button.focus();
    button.textContent = t("Copied");
    setTimeout(() => button.replaceChildren(label), NOTICE_MS);
  };
}
