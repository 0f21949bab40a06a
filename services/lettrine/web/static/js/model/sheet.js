// A score sheet, as `lettrine.formats.sheet` defines it. Step 0 is its opening, and step n its n-th entry.

/** @import { ChallengeRule, Language, Result, Setup, Start, Tile, WordScore } from "./events.js" */

/** @typedef {Start & { start: string, word: string, tiles: Tile[], words: WordScore[] }} Play */

/**
 * @typedef {object} Snapshot
 * @property {string[]} board
 * @property {(string | null)[]} racks by seat; a GCG file may give one in part or not at all
 * @property {number[]} scores
 * @property {number | null} to_move
 * @property {number | null} bag
 */

/**
 * @typedef {object} Entry
 * @property {"move" | "swap" | "skip" | "resignation" | "timeout" | "abandonment" | "withdrawal"
 *   | "challenge_bonus" | "time_penalty" | "rack_gain" | "rack_loss"} kind
 * @property {number} seat
 * @property {number} turn
 * @property {string | null} rack
 * @property {number} score
 * @property {number} total
 * @property {Play | null} play
 * @property {string} letters
 * @property {number} swapped
 * @property {string[]} [challenged] the words named, which only a log records
 * @property {string} note
 * @property {Snapshot} after
 */

/**
 * @typedef {object} Sheet
 * @property {"log" | "gcg"} source
 * @property {string | null} id
 * @property {string} title
 * @property {string} description
 * @property {string[]} [warnings] in English
 * @property {Language} language
 * @property {Setup["tiles"]} tiles
 * @property {string[]} premiums
 * @property {number} seven_tile_bonus
 * @property {ChallengeRule | "void"} challenge
 * @property {string | null} lexicon
 * @property {string[]} house_words
 * @property {{ name: string, id?: string | null }[]} players
 * @property {Snapshot} opening
 * @property {Entry[]} entries
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {Result | null} result
 */

/**
 * @param {Sheet} sheet
 * @param {number} step
 * @returns {Entry | null}
 */
export function entryAt(sheet, step) {
  return sheet.entries[step - 1] ?? null;
}

/**
 * @param {Sheet} sheet
 * @param {number} step
 */
export function snapshotAt(sheet, step) {
  return entryAt(sheet, step)?.after ?? sheet.opening;
}

/**
 * Name a step for an address: `12` is the twelfth turn, and `12.1` the first thing to follow it.
 * @param {Sheet} sheet
 * @param {number} step
 */
export function stepName(sheet, step) {
  const turn = entryAt(sheet, step)?.turn ?? 0;
  const later = step - stepOfTurn(sheet, turn);
  return later ? `${turn}.${later}` : `${turn}`;
}

/**
 * @param {Sheet} sheet
 * @param {string} name
 * @returns {number} the last step, if there is none of that name
 */
export function stepNamed(sheet, name) {
  const found = /^(\d+)(?:\.(\d+))?$/.exec(name);
  const last = sheet.entries.length;
  return found ? Math.min(stepOfTurn(sheet, Number(found[1])) + Number(found[2] ?? 0), last) : last;
}

/**
 * @param {Sheet} sheet
 * @param {number} turn
 */
function stepOfTurn({ entries }, turn) {
  return turn && (entries.findIndex((entry) => entry.turn === turn) + 1 || entries.length);
}
