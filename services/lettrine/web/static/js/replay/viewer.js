import { Board } from "../board/board.js";
import { layoutOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { snapshotAt } from "../model/sheet.js";
import { describeProgress, describeSheetTerms, describeStep, playerName } from "../text/entries.js";
import { tn } from "../text/translate.js";
import { keepInAddress, stepInAddress } from "./address.js";
import { Chart } from "./chart.js";
import { Lines } from "./lines.js";
import { positionAt, setupOf, stepThatPlaced } from "./position.js";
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
      go(stepThatPlaced(sheet, stepper.step, square));
    };
    const names = sheet.players.map((_, seat) => playerName(sheet, seat));
    document.title = [names.join(" – "), "Lettrine"].filter(Boolean).join(" · ");
    byId("terms").textContent = describeSheetTerms(sheet);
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
    const { bag } = snapshotAt(sheet, step);
    const [progress, description] = [describeProgress(sheet, step), describeStep(sheet, step)];
    this.board.show(positionAt(sheet, step));
    showSeats(byId("seats"), sheet, step);
    this.chart.show(step);
    byId("status").replaceChildren(element("b", {}, progress), " ", element("span", {}, description));
    byId("bag").textContent = bag === null ? "" : tn("{n} tile in the bag", "{n} tiles in the bag", bag);
    this.lines.show(step);
    byId("link", HTMLInputElement).value = keepInAddress(sheet, step);
    this.#stepper.describe(`${progress}. ${description}`);
    if (!this.#stepper.focused) announce(`${progress}. ${description}`);
    this.onStep(step);
  }
}
