// The tiles that the reader has not seen, as a line of letters beside the board.

import { byId, element } from "../dom/elements.js";
import { BLANK } from "../model/hand.js";
import { unseenTiles } from "../model/unseen.js";
import { tileName } from "../text/narration.js";
import { tn } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

/** Y counts as a vowel in French. */
const VOWELS = { en: "AEIOU", fr: "AEIOUY" };

/**
 * @param {Game} game
 * @returns the counts by face, the faces in order, their sum, and the vowels and consonants in words
 */
export function summarizeUnseen(game) {
  const counts = unseenTiles(game);
  const letters = Object.keys(counts)
    .filter((face) => face !== BLANK)
    .sort();
  const sum = (/** @type {string[]} */ faces) => faces.reduce((all, face) => all + counts[face], 0);
  const vowels = sum([...VOWELS[game.setup.language]]);
  const kinds = [
    tn("{n} vowel", "{n} vowels", vowels),
    tn("{n} consonant", "{n} consonants", sum(letters) - vowels),
  ];
  const faces = [...letters, BLANK];
  return { counts, faces, total: sum(faces), kinds: kinds.join(" · ") };
}

/** @param {Game} game */
export function showTracking(game) {
  const { counts, faces, total, kinds } = summarizeUnseen(game);
  const left = faces.filter((face) => counts[face] > 0);
  const label = left.map((face) => `${tileName(face)} ${counts[face]}`).join(", ");
  const letters = left.map((face) => face.repeat(counts[face])).join(" ");
  byId("tracking-summary").textContent = `${total} · ${kinds}`;
  byId("tracking").replaceChildren(element("span", { role: "img", "aria-label": label || "0" }, letters));
}
