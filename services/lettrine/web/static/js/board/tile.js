import { element } from "../dom/elements.js";

/**
 * How a tile looks. `kind` marks a tile that is only being tried, one of the last move, or one taken back.
 * @typedef {{ letter: string, value: number, blank: boolean, kind?: "trial" | "last" | "withdrawn" }} TileLook
 */

/**
 * Draw a tile, one em wide. It is a picture: whatever holds it says what it is.
 * @param {TileLook} look
 */
export function drawTile({ letter, value, blank, kind }) {
  const classes = ["tile", blank && "blank", kind].filter(Boolean).join(" ");
  return element("span", {
    class: classes,
    "data-letter": letter,
    "data-value": blank ? "" : `${value}`,
    "aria-hidden": "true",
  });
}

/**
 * @param {string} face a letter, or `?` for a blank that stands for nothing yet
 * @param {Record<string, number>} values
 * @returns {TileLook}
 */
export function lookOf(face, values) {
  return { letter: face.replace("?", ""), value: values[face], blank: face === "?" };
}
