// In a game the server says what is wrong with a move. Outside one, these do.

import { CENTRE, letterAt, sameSquare, step, withTiles } from "../model/squares.js";
import { Refusal } from "../net/api.js";
import { lexicons } from "../net/words.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Preview } from "../model/preview.js" */

/**
 * @param {string[]} board
 * @param {Tile[]} tiles one or more on free squares, which have no preview
 */
export function placementRefusal(board, tiles) {
  const [first, ...others] = [...tiles].sort((a, b) => a.row + a.col - b.row - b.col);
  const across = others.every(({ row }) => row === first.row);
  if (!across && others.some(({ col }) => col !== first.col)) return new Refusal({ code: "not_in_line" });
  const after = withTiles(board, tiles);
  for (let at = step(first, across, 0); !sameSquare(at, others.at(-1) ?? first); at = step(at, across)) {
    if (!letterAt(after, at)) return new Refusal({ code: "gap" });
  }
  if (letterAt(board, CENTRE)) return new Refusal({ code: "not_connected" });
  return new Refusal({ code: letterAt(after, CENTRE) ? "too_short" : "centre_not_covered" });
}

/**
 * Refuse a move that makes a word which the lexicon lacks. The engine would weigh it all the same.
 * @param {string} lexicon
 * @param {Preview | null} move
 * @param {string[]} [houseWords]
 */
export async function checkWords(lexicon, move, houseWords = []) {
  const made = new Set(move?.words.map(({ word }) => word.toUpperCase()));
  for (const word of houseWords) made.delete(word);
  const verdicts = await Promise.all([...made].map((word) => lexicons.check(lexicon, word)));
  const words = verdicts.filter(({ valid }) => !valid).map(({ word }) => word);
  if (words.length) throw new Refusal({ code: "invalid_words", words });
}
