import { svgElement } from "../dom/elements.js";
import { snapshotAt } from "../model/sheet.js";
import { playerName } from "../text/entries.js";
import { points } from "../text/narration.js";
import { formatList, formatScore, t } from "../text/translate.js";

/** @import { Sheet } from "../model/sheet.js" */

const MAX_GRIDLINES = 4;

/** Every player's score, step by step. All places are in hundredths of the box, so it fits any size. */
export class Chart {
  #sheet;
  #last;
  #low = 0;
  #high = 10;
  #cursor = svgElement("line", { class: "cursor", y1: "0", y2: "100%" });
  #dots;

  /**
   * @param {HTMLElement} root
   * @param {Sheet} sheet
   * @param {(step: number) => void} go
   */
  constructor(root, sheet, go) {
    this.#sheet = sheet;
    this.#last = Math.max(sheet.entries.length, 1);
    const scores = [sheet.opening, ...sheet.entries.map(({ after }) => after)].map(
      (snapshot) => snapshot.scores,
    );
    for (const step of scores) {
      this.#low = Math.min(this.#low, ...step);
      this.#high = Math.max(this.#high, ...step);
    }
    const seats = [...sheet.players.keys()];
    const curves = seats.map((seat) =>
      svgElement("polyline", {
        "data-seat": `${seat}`,
        points: scores.map((all, step) => `${this.#x(step)},${this.#y(all[seat])}`).join(" "),
      }),
    );
    this.#dots = seats.map((seat) => svgElement("circle", { "data-seat": `${seat}`, r: "4" }));

    const finals = sheet.players.map(
      (_, seat) => `${playerName(sheet, seat)} ${points(scores[scores.length - 1][seat])}`,
    );
    const label = t("Chart of the scores, which end at: {scores}", { scores: formatList(finals) });
    const plot = svgElement(
      "svg",
      { role: "img", "aria-label": label },
      ...this.#gridlines(),
      this.#cursor,
      svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...curves),
      ...this.#dots,
    );
    root.replaceChildren(plot);

    /** @param {MouseEvent} event */
    const seek = ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      go(Math.round(((clientX - left) / width) * this.#last));
    };
    root.onclick = seek;
    root.onpointermove = (event) => event.buttons === 1 && seek(event);
  }

  /** @param {number} step */
  show(step) {
    const x = `${this.#x(step)}%`;
    this.#cursor.setAttribute("x1", x);
    this.#cursor.setAttribute("x2", x);
    for (const [seat, dot] of this.#dots.entries()) {
      dot.setAttribute("cx", x);
      dot.setAttribute("cy", `${this.#y(snapshotAt(this.#sheet, step).scores[seat])}%`);
    }
  }

  /**
   * Pin a sign on a player's curve.
   * @param {number} step
   * @param {number} seat
   * @param {{ reason: string, sign: string, text: string }} mark
   */
  mark(step, seat, { reason, sign, text }) {
    const [x, y] = [this.#x(step), this.#y(snapshotAt(this.#sheet, step).scores[seat])];
    // Above the curve, unless that would be out of the chart.
    const offset = Number(y) < 25 ? "12" : "-12";
    this.#dots[0].before(
      svgElement(
        "svg",
        { class: "mark", "data-reason": reason, x: `${x}%`, y: `${y}%` },
        svgElement("title", {}, text),
        svgElement("circle", { cy: offset, r: "7" }),
        svgElement("text", { y: offset, dy: "0.35em" }, sign),
      ),
    );
  }

  /** A level line and its figure at a few round scores. */
  #gridlines() {
    const least = (this.#high - this.#low) / MAX_GRIDLINES;
    const power = 10 ** Math.floor(Math.log10(least));
    const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    const gridlines = [];
    for (let score = Math.ceil(this.#low / gap) * gap; score <= this.#high; score += gap) {
      const y = `${this.#y(score)}%`;
      gridlines.push(
        svgElement("line", { x1: "0", x2: "100%", y1: y, y2: y }),
        svgElement("text", { x: "-7", y, dy: "0.35em" }, formatScore(score)),
      );
    }
    return gridlines;
  }

  /** @param {number} step */
  #x(step) {
    return ((100 * step) / this.#last).toFixed(3);
  }

  /** @param {number} score */
  #y(score) {
    return ((100 * (this.#high - score)) / (this.#high - this.#low)).toFixed(2);
  }
}
