import { svgElement } from "../dom/elements.js";
import { equipment } from "../model/equipment.js";
import { EMPTY, SIZE } from "../model/squares.js";

/** A square's, in the picture's own units. */
const SIDE = 24;

/**
 * A board to look at, with its premiums and its letters. It takes the size that it is given.
 * @param {string[]} board
 */
export function boardPicture(board) {
  const squares = board.flatMap((line, row) =>
    [...line].map((sign, col) => ({ row, col, sign, premium: equipment.premiums[row][col] })),
  );
  const tiles = squares.filter(({ sign }) => sign !== EMPTY);
  const path = (/** @type {typeof squares} */ some) =>
    some
      .map(({ row, col }) => `M${col * SIDE + 1} ${row * SIDE + 1}h${SIDE - 2}v${SIDE - 2}h${2 - SIDE}z`)
      .join("");
  return svgElement(
    "svg",
    { class: "board-picture", viewBox: `0 0 ${SIZE * SIDE} ${SIZE * SIDE}`, "aria-hidden": "true" },
    ...[...new Set(equipment.premiums.join(""))].map((kind) =>
      svgElement("path", {
        "data-premium": kind,
        d: path(squares.filter(({ premium }) => premium === kind)),
      }),
    ),
    svgElement("path", { class: "tiles", d: path(tiles) }),
    ...tiles.map(({ row, col, sign }) =>
      svgElement("text", { x: `${(col + 0.5) * SIDE}`, y: `${(row + 0.75) * SIDE}` }, sign.toUpperCase()),
    ),
  );
}
