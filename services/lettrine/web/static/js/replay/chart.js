import { svgElement } from "../dom/elements.js";
import { playerName } from "../text/entries.js";
import { points } from "../text/narration.js";
import { formatList, formatScore, t } from "../text/translate.js";

/** @import { Sheet } from "../model/sheet.js" */

/**
 * @typedef {object} Plot
 * @property {string} label
 * @property {{ seat: number, values: number[] }[]} curves each with a value a step
 * @property {number} low
 * @property {number} high
 * @property {number[]} gridlines
 * @property {(value: number) => string} format
 * @property {{ step: number, seat: number, text: string }[]} [marks] on that seat's curve, or else the first
 */

const MAX_GRIDLINES = 4;

/** Curves, step by step. All places are in hundredths of the box, so it fits any size. */
export class Chart {
  #plot;
  #last;
  #cursor = svgElement("line", { class: "cursor", y1: "0", y2: "100%" });
  #dots;

  /**
   * @param {HTMLElement} root
   * @param {Plot} plot
   * @param {(step: number) => void} go
   */
  constructor(root, plot, go) {
    this.#plot = plot;
    this.#last = Math.max((plot.curves[0]?.values.length ?? 0) - 1, 1);
    const curves = plot.curves.map(({ seat, values }) =>
      svgElement("polyline", {
        "data-seat": `${seat}`,
        points: values.map((value, step) => `${this.#x(step)},${this.#y(value)}`).join(" "),
      }),
    );
    this.#dots = plot.curves.map(({ seat }) => svgElement("circle", { "data-seat": `${seat}`, r: "4" }));
    const gridlines = plot.gridlines.flatMap((value) => {
      const y = `${this.#y(value)}%`;
      return [
        svgElement("line", { x1: "0", x2: "100%", y1: y, y2: y }),
        svgElement("text", { x: "-7", y, dy: "0.35em" }, plot.format(value)),
      ];
    });
    const drawing = svgElement(
      "svg",
      { role: "img", "aria-label": plot.label },
      ...gridlines,
      this.#cursor,
      svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...curves),
      ...this.#dots,
      ...(plot.marks ?? []).map((mark) => this.#mark(mark)),
    );
    root.replaceChildren(drawing);

    /** @param {MouseEvent} event */
    const seek = ({ clientX }) => {
      const { left, width } = drawing.getBoundingClientRect();
      go(Math.round(((clientX - left) / width) * this.#last));
    };
    root.onclick = seek;
    root.onpointermove = (event) => event.buttons === 1 && seek(event);
  }

  /**
   * @param {number} step
   * @returns {string} the value there, if there is one curve
   */
  show(step) {
    const { curves, format } = this.#plot;
    const x = `${this.#x(step)}%`;
    this.#cursor.setAttribute("x1", x);
    this.#cursor.setAttribute("x2", x);
    for (const [index, dot] of this.#dots.entries()) {
      dot.setAttribute("cx", x);
      dot.setAttribute("cy", `${this.#y(curves[index].values[step])}%`);
    }
    return curves.length === 1 ? format(curves[0].values[step]) : "";
  }

  /** @param {{ step: number, seat: number, text: string }} mark */
  #mark({ step, seat, text }) {
    const { curves } = this.#plot;
    const { values } = curves.find((curve) => curve.seat === seat) ?? curves[0];
    return svgElement(
      "svg",
      { class: "mark", "data-seat": `${seat}`, x: `${this.#x(step)}%`, y: `${this.#y(values[step])}%` },
      svgElement("title", {}, text),
      svgElement("circle", { r: "6.5" }),
      svgElement("text", { dy: "0.35em" }, "?"),
    );
  }

  /** @param {number} step */
  #x(step) {
    return ((100 * step) / this.#last).toFixed(3);
  }

  /** @param {number} value */
  #y(value) {
    const { low, high } = this.#plot;
    return ((100 * (high - value)) / (high - low)).toFixed(2);
  }
}

/**
 * Every player's score, with a level line at a few round figures.
 * @param {Sheet} sheet
 * @returns {Plot}
 */
export function plotScores(sheet) {
  const steps = [sheet.opening, ...sheet.entries.map(({ after }) => after)];
  const curves = sheet.players.map((_, seat) => ({ seat, values: steps.map(({ scores }) => scores[seat]) }));
  const all = curves.flatMap(({ values }) => values);
  const low = all.reduce((least, score) => Math.min(least, score), 0);
  const high = all.reduce((most, score) => Math.max(most, score), 10);

  const least = (high - low) / MAX_GRIDLINES;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const gridlines = [];
  for (let score = Math.ceil(low / gap) * gap; score <= high; score += gap) gridlines.push(score);

  const finals = curves.map(({ seat, values }) => `${playerName(sheet, seat)} ${points(values.at(-1) ?? 0)}`);
  const label = t("Chart of the scores, which end at: {scores}", { scores: formatList(finals) });
  return { label, curves, low, high, gridlines, format: formatScore };
}
