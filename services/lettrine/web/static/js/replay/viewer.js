import { Board } from "../board/board.js";
import { layoutOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { standAt } from "../model/sheet.js";
import { playerName, tellProgress, tellSheetTerms, tellStep } from "../text/entries.js";
import { tn } from "../text/translate.js";
import { keepInAddress, stepInAddress } from "./address.js";
import { Chart } from "./chart.js";
import { Lines } from "./lines.js";
import { positionAt, setupOf, stepThatLaid } from "./position.js";
import { showSeats } from "./seats.js";

/** @import { Sheet } from "../model/sheet.js" */
/** @import { Stepper } from "./stepper.js" */

/** One sheet on the page: keeps the board, the racks, the chart and the lines at the stepper's step. */
export class Viewer {
  /** @type {(step: number) => void} called once a step is shown */
  onStep = () => {};
  #stepper;

  /**
   * @param {Sheet} sheet
   * @param {Stepper} stepper
   */
  constructor(sheet, stepper) {
    const go = (/** @type {number} */ step) => stepper.go(step);
    this.sheet = sheet;
    this.#stepper = stepper;
    this.board = new Board(byId("board"), layoutOf(setupOf(sheet)));
    this.chart = new Chart(byId("chart"), sheet, go);
    this.lines = new Lines(byId("lines"), sheet, go);
    this.board.onPress = (square) => {
      // Left on the board, the focus would keep the arrow keys for its squares.
      stepper.focus();
      go(stepThatLaid(sheet, stepper.step, square));
    };
    const names = sheet.players.map((_, seat) => playerName(sheet, seat));
    document.title = [names.join(" – "), "Lettrine"].filter(Boolean).join(" · ");
    byId("terms").textContent = tellSheetTerms(sheet);
    stepper.onStep = (step) => this.#show(step);
    stepper.start(sheet.entries.length, stepInAddress(sheet));
  }

  get step() {
    return this.#stepper.step;
  }

  /** @param {number} step */
  go(step) {
    this.#stepper.go(step);
  }

  /** @param {number} step */
  #show(step) {
    const { sheet } = this;
    const { bag } = standAt(sheet, step);
    const [progress, told] = [tellProgress(sheet, step), tellStep(sheet, step)];
    this.board.show(positionAt(sheet, step));
    showSeats(byId("seats"), sheet, step);
    this.chart.show(step);
    byId("status").replaceChildren(element("b", {}, progress), " ", element("span", {}, told));
    byId("bag").textContent = bag === null ? "" : tn("{n} tile in the bag", "{n} tiles in the bag", bag);
    this.lines.show(step);
    byId("link", HTMLInputElement).value = keepInAddress(sheet, step);
    this.#stepper.describe(`${progress}. ${told}`);
    if (!this.#stepper.focused) announce(`${progress}. ${told}`);
    this.onStep(step);
  }
}
