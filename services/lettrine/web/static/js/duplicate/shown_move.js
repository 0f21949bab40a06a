// A move that is put on the board to be looked at: a top, an answer, or a slip being typed.

import { badgeOn, positionOf } from "../board/position.js";
import { parseStart } from "../model/notation.js";
import { letterAt, step, withTiles } from "../model/squares.js";

/** @import { Position } from "../board/board.js" */
/** @import { BoardSetup } from "../board/position.js" */
/** @import { NamedMove } from "./room.js" */

/** @typedef {{ round: number, board: string[], move: NamedMove, top: boolean }} ShownMove `board` lacks the move */

/**
 * @param {BoardSetup} setup
 * @param {ShownMove} shown
 * @returns {Position}
 */
export function positionWith(setup, { board, move, top }) {
  const start = parseStart(move.square, setup.language);
  if (!start) return positionOf({ setup, board }, []);
  const tiles = [...move.word]
    .map((sign, index) => ({
      ...step(start, start.across, index),
      letter: sign.toUpperCase(),
      blank: sign !== sign.toUpperCase(),
    }))
    .filter((square) => !letterAt(board, square));
  const position = top
    ? positionOf({ setup, board: withTiles(board, tiles) }, tiles)
    : positionOf({ setup, board }, [], { tiles, cursor: null, preview: null });
  return { ...position, badge: badgeOn({ ...start, word: move.word }, `${move.score}`) };
}

/**
 * @param {import("./room.js").RoundResult} result
 * @returns {ShownMove}
 */
export function shownTop({ round, board, top }) {
  return { round, board, move: top, top: true };
}
