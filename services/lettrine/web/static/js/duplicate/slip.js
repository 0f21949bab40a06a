// Reading what a member wrote on a slip of paper.

import { parseMove, startName } from "../model/notation.js";
import { CENTRE, letterAt } from "../model/squares.js";
import { Refusal } from "../net/api.js";
import { Composer } from "../play/composer.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { previewIn, variantOf } from "./equipment.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Room } from "./room.js" */

/** @typedef {{ tiles: Tile[], mistake: string }} Slip */

const SQUARE = /(?:^|\s)([a-o]\s?\d\d?|\d\d?\s?[a-o])(?=\s|$)/i;

/**
 * The square may come before or after the word, and a score after both is ignored. A blank is in lower
 * case or in brackets. A first word needs no square, and then goes where it scores most.
 * @param {string} text
 * @param {Room} room
 * @returns {Slip}
 */
export function readSlip(text, room) {
  const square = SQUARE.exec(text)?.[1].replace(/\s/, "");
  const written = text
    .replace(SQUARE, " ")
    .replace(/\s\d+\s*$/, "")
    .trim();
  const word = /[([]/.test(written)
    ? written.toUpperCase().replace(/[([](\p{L}+)[)\]]/gu, (_, blanks) => blanks.toLowerCase())
    : written;
  if (square || letterAt(room.board, CENTRE)) return lay(`${square} ${word}`, room);

  const starts = Array.from({ length: CENTRE.col + 1 }, (_, back) => ({
    ...CENTRE,
    col: CENTRE.col - back,
    across: true,
  }));
  const score = (/** @type {Slip} */ slip) => previewIn(room, slip.tiles)?.total ?? -1;
  return starts
    .map((start) => lay(`${startName(start, room.language)} ${word}`, room))
    .reduce((best, slip) => (score(slip) > score(best) ? slip : best));
}

/**
 * @param {string} notation
 * @param {Room} room
 * @returns {Slip}
 */
function lay(notation, room) {
  const wrong = (/** @type {string} */ mistake) => ({ tiles: [], mistake });
  const refused = (/** @type {string} */ code) => wrong(explain(new Refusal({ code })));
  const move = parseMove(notation, room.language);
  if (!move) return wrong(t("Type a word and its square."));
  const composer = new Composer(async () => "");
  composer.follow(room.rack ?? "", room.board, false);
  const error = composer.write(move);
  if (error === "tiles_not_on_rack") return wrong(t("The rack and the board cannot make that word there."));
  if (error) return refused(error);

  const tiles = composer.hand.move;
  const { most_laid } = variantOf(room);
  if (!tiles.length) return wrong(t("That word is already on the board."));
  if (tiles.length > most_laid) return wrong(t("Lay at most {n} tiles.", { n: most_laid }));
  if (previewIn(room, tiles)) return { tiles, mistake: "" };
  if (move.letters.length < 2) return refused("too_short");
  return refused(letterAt(room.board, CENTRE) ? "not_connected" : "centre_not_covered");
}
