import { svgElement } from "../dom/elements.js";
import { formatDate } from "../text/translate.js";

/**
 * Games are evenly spaced, so that one busy evening is not a single upright stroke.
 * @param {{ at: number, value: number }[]} points oldest first
 * @param {{ label: string, step: number, margin: number }} axis its bounds are multiples of `step`, at least `margin` clear of the curve
 */
export function timeChart(points, { label, step, margin }) {
  const values = points.map(({ value }) => value);
  const low = Math.floor((Math.min(...values) - margin) / step) * step;
  const high = Math.max(Math.ceil((Math.max(...values) + margin) / step) * step, low + step);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const [first, last] = [points[0], points[points.length - 1]];
  const drawn = points.length > 1 ? values : [first.value, first.value];
  const curve = drawn.map((value, index) => `${(100 * index) / (drawn.length - 1)},${y(value)}`).join(" ");
  const gridlines = [low, (low + high) / 2, high].flatMap((value) => [
    svgElement("line", { x1: "0", x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%` }),
    svgElement("text", { x: "-7", y: `${y(value)}%`, dy: "0.35em", "text-anchor": "end" }, `${value}`),
  ]);
  return svgElement(
    "svg",
    { class: "rating-chart", role: "img", "aria-label": label },
    ...gridlines,
    svgElement(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svgElement("polygon", { points: `0,100 ${curve} 100,100` }),
      svgElement("polyline", { points: curve }),
    ),
    svgElement("circle", { cx: "100%", cy: `${y(last.value)}%`, r: "4" }),
    svgElement("text", { x: "0", y: "100%", dy: "1.5em" }, formatDate(first.at)),
    svgElement("text", { x: "100%", y: "100%", dy: "1.5em", "text-anchor": "end" }, formatDate(last.at)),
  );
}
