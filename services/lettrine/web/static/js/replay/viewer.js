import { hashOf, positionBefore } from "../analysis/position.js";
import { layoutOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { setTitle } from "../dom/title.js";
import { snapshotAt } from "../model/sheet.js";
import { describeProgress, describeSheetTerms, describeStep, playerName } from "../text/entries.js";
import { t, tn } from "../text/translate.js";
import { keepInAddress, stepInAddress } from "./address.js";
import { Chart, plotScores } from "./chart.js";
import { Lines } from "./lines.js";
import { positionAt, setupOf, stepThatPlaced } from "./position.js";
import { showSeats } from "./seats.js";

/** @import { Board } from "../board/board.js" */
/** @import { Sheet } from "../model/sheet.js" */
/** @import { Plot } from "./chart.js" */
/** @import { Stepper } from "./stepper.js" */

/** One sheet on the page: keeps the board, the racks, the chart and the lines at the stepper's step. */
export class Viewer {
  /** @type {(step: number) => void} called once a step is shown */
  onStep = () => {};
  #stepper;
  /** @type {Chart | undefined} */
  #chart;

  /**
   * @param {Sheet} sheet
   * @param {Stepper} stepper
   * @param {Board} board
   */
  constructor(sheet, stepper, board) {
    const go = (/** @type {number} */ step) => stepper.go(step);
    this.sheet = sheet;
    this.#stepper = stepper;
    this.board = board;
    board.label(layoutOf(setupOf(sheet)));
    this.lines = new Lines(byId("lines"), sheet, go);
    this.board.onPress = (square) => {
      // Left on the board, the focus would keep the arrow keys for its squares.
      stepper.focus();
      go(stepThatPlaced(sheet, stepper.step, square));
    };
    const names = sheet.players.map((_, seat) => playerName(sheet, seat));
    setTitle(names.join(" – "));
    byId("terms").textContent = describeSheetTerms(sheet);
    stepper.onStep = (step) => this.#show(step);
    stepper.start(sheet.entries.length, stepInAddress(sheet));
    this.chartScores();
  }

  get step() {
    return this.#stepper.step;
  }

  /** @param {number} step */
  go(step) {
    this.#stepper.go(step);
  }

  /** Show the current step again, after the board has been put to another use. */
  redraw() {
    this.#show(this.step);
  }

  keepAddress() {
    const reviewing = !byId("review-pane").hidden;
    byId("link", HTMLInputElement).value = keepInAddress(this.sheet, this.step, reviewing);
  }

  chartScores() {
    this.showChart(t("Score by turn"), plotScores(this.sheet));
  }

  /**
   * @param {string} title
   * @param {Plot} plot
   */
  showChart(title, plot) {
    byId("chart-title").textContent = title;
    this.#chart = new Chart(byId("chart"), plot, (step) => this.go(step));
    this.#moveChart();
  }

  #moveChart() {
    byId("chart-value").textContent = this.#chart?.show(this.step) ?? "";
  }

  /** @param {number} step */
  #show(step) {
    const { sheet } = this;
    const { bag } = snapshotAt(sheet, step);
    const [progress, description] = [describeProgress(sheet, step), describeStep(sheet, step)];
    this.board.show(positionAt(sheet, step));
    showSeats(byId("seats"), sheet, step);
    this.#moveChart();
    byId("status").replaceChildren(element("b", {}, progress), " ", element("span", {}, description));
    byId("bag").textContent = bag === null ? "" : tn("{n} tile in the bag", "{n} tiles in the bag", bag);
    this.lines.show(step);
    this.keepAddress();
    const branch = positionBefore(sheet, step, sheet.lexicon ?? sheet.language);
    byId("to-analysis", HTMLAnchorElement).href = `/analysis${hashOf(branch)}&language=${sheet.language}`;
    this.#stepper.describe(`${progress}. ${description}`);
    if (!this.#stepper.focused) announce(`${progress}. ${description}`);
    this.onStep(step);
  }
}
