// Names of squares: `8D` goes across and `D8` down in English; `H4` and `4H` in French.
// The server has the same rules, and tests/vectors/notation.json holds both to them.

import { plain } from "../text/letters.js";
import { onBoard } from "./squares.js";

/** @import { Language, Square, Start } from "./events.js" */

/** @typedef {{ start: Start, letters: { letter: string, blank: boolean }[] }} WrittenMove */

/**
 * @param {Square} square
 * @param {Language} language
 * @returns {[string, string]} the names of its row and of its column
 */
export function coordinates({ row, col }, language) {
  const letter = (/** @type {number} */ index) => String.fromCharCode(65 + index);
  return language === "fr" ? [letter(row), `${col + 1}`] : [`${row + 1}`, letter(col)];
}

/**
 * A square by itself is named letter first, in both languages.
 * @param {Square} square
 * @param {Language} language
 */
export function squareName(square, language) {
  return startName({ ...square, across: language === "fr" }, language);
}

/**
 * @param {Start} start
 * @param {Language} language
 */
export function startName(start, language) {
  const [row, col] = coordinates(start, language);
  return start.across ? row + col : col + row;
}

/**
 * @param {string} name such as `8D`, in either case
 * @param {Language} language
 * @returns {Start | null} null if it names no square
 */
export function parseStart(name, language) {
  const found = /^(?:([A-O])(\d\d?)|(\d\d?)([A-O]))$/.exec(name.toUpperCase());
  if (!found) return null;
  const letterFirst = Boolean(found[1]);
  const letter = (found[1] ?? found[4]).charCodeAt(0) - 65;
  const number = Number(found[2] ?? found[3]) - 1;
  const start =
    language === "fr"
      ? { row: letter, col: number, across: letterFirst }
      : { row: number, col: letter, across: !letterFirst };
  return onBoard(start) ? start : null;
}

/**
 * Read a move such as `H4 MAISON`. A `.` is a tile that is already there. Lower case asks for a
 * blank only in a word that is mostly capitals, so that nobody has to type in capitals.
 * @param {string} text
 * @param {Language} language
 * @returns {WrittenMove | null}
 */
export function parseMove(text, language) {
  const found = /^(\S+)\s+([\p{L}.]+)$/u.exec(text.normalize().trim());
  const start = found && parseStart(found[1], language);
  if (!start) return null;

  const typed = [...found[2]];
  const isLower = (/** @type {string} */ sign) => sign !== sign.toUpperCase();
  const marksBlanks = typed.filter(isLower).length * 2 < typed.length;
  const letters = typed.flatMap((sign) =>
    [...plain(sign)].map((letter) => ({ letter, blank: marksBlanks && isLower(sign) })),
  );
  return letters.every(({ letter }) => /[A-Z.]/.test(letter)) ? { start, letters } : null;
}
