/** @import { Draw } from "./tiles.js" */

/** @typedef {{ drawn: number, expected: number }} Tally */
/** @typedef {{ tiles: number, blanks: Tally, high: Tally }} Luck */

const HIGH_VALUE = 8;

/** @param {Record<string, number>} values */
export function highTiles(values) {
  return Object.keys(values).filter((tile) => values[tile] >= HIGH_VALUE);
}

/**
 * @param {Draw[]} draws the game's
 * @param {number} seat
 * @param {Record<string, number>} values
 * @returns {Luck}
 */
export function luckOf(draws, seat, values) {
  const own = draws.filter((draw) => draw.seat === seat);
  return { tiles: own.length, blanks: tally(own, ["?"]), high: tally(own, highTiles(values)) };
}

/**
 * Each draw adds to the expectation the share that the wanted tiles then had in the bag.
 * @param {Draw[]} draws
 * @param {string[]} wanted
 * @returns {Tally}
 */
function tally(draws, wanted) {
  const share = (/** @type {string} */ bag) =>
    [...bag].filter((tile) => wanted.includes(tile)).length / bag.length;
  return {
    drawn: draws.filter(({ tile }) => wanted.includes(tile)).length,
    expected: draws.reduce((sum, { bag }) => sum + share(bag), 0),
  };
}
