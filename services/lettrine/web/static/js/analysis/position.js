// A position under analysis: where it comes from, where it leads, and its place in the page's address.

import { equipment, rulesWithBonus } from "../model/equipment.js";
import { BLANK } from "../model/hand.js";
import { entryAt, snapshotAt } from "../model/sheet.js";
import { EMPTY, EMPTY_BOARD, SIZE, withTiles } from "../model/squares.js";
import { unseenTiles } from "../model/unseen.js";
import { tilesLaid } from "../study/choices.js";

/** @import { Setup } from "../model/events.js" */
/** @import { Sheet } from "../model/sheet.js" */
/** @import { Choice, Question } from "../net/analyses.js" */

/**
 * @typedef {object} StudiedPosition
 * @property {string} lexicon
 * @property {number} bonus for seven tiles
 * @property {string[]} board
 * @property {string} rack the mover's
 * @property {string} opponent the other rack, if the mover is meant to know it
 * @property {string} next what the opponent will be dealt on playing on, which the engine is not told
 * @property {number[]} scores the mover's first
 */

export const RACK_SIZE = 7;

/**
 * @param {string} lexicon
 * @returns {StudiedPosition}
 */
export function emptyPosition(lexicon) {
  const bonus = equipment.presets.club.seven_tile_bonus;
  return { lexicon, bonus, board: EMPTY_BOARD, rack: "", opponent: "", next: "", scores: [0, 0] };
}

/**
 * What a player faced at a step that is a turn; at any other, what the next player faces.
 * With several opponents, the one with the highest score stands for all.
 * @param {Sheet} sheet
 * @param {number} step
 * @param {string} lexicon
 * @returns {StudiedPosition}
 */
export function positionBefore(sheet, step, lexicon) {
  const entry = entryAt(sheet, step);
  const turn = entry && ["move", "swap", "skip"].includes(entry.kind) ? entry : null;
  const { board, racks, scores, to_move } = snapshotAt(sheet, turn ? step - 1 : step);
  const seat = turn?.seat ?? to_move ?? 0;
  const [rival] = [...scores.keys()].filter((each) => each !== seat).sort((a, b) => scores[b] - scores[a]);
  return {
    lexicon,
    bonus: sheet.seven_tile_bonus,
    board,
    rack: turn?.rack ?? racks[seat] ?? "",
    opponent: "",
    next: racks[rival] ?? "",
    scores: [scores[seat], scores[rival] ?? 0],
  };
}

/**
 * @param {StudiedPosition} position
 * @returns {Question}
 */
export function questionOf({ lexicon, bonus, board, rack, opponent, scores }) {
  return { lexicon, rules: rulesWithBonus(bonus), board, rack, scores, opponent_rack: opponent || undefined };
}

/**
 * Take a turn, and turn the board round. The new mover's rack is made up at random from the unseen tiles.
 * @param {StudiedPosition} position
 * @param {Choice} choice
 * @param {number} score
 * @param {Setup["tiles"]} tiles
 * @returns {StudiedPosition} with no rack, if the turn went out
 */
export function playOn(position, choice, score, tiles) {
  const laid = tilesLaid(choice);
  const used = laid.length
    ? laid.map(({ letter, blank }) => (blank ? BLANK : letter))
    : [...`${choice.tiles}`];
  const leave = used.reduce((left, face) => left.replace(face, ""), position.rack);
  const unseen = unseenFaces(position, tiles);
  const wentOut = !leave && laid.length > 0 && unseen.length <= RACK_SIZE;
  const known = wentOut ? "" : position.opponent || position.next;
  return {
    ...position,
    board: withTiles(position.board, laid),
    rack: wentOut ? "" : fillRack(known, unseen),
    opponent: "",
    next: leave,
    scores: [position.scores[1], position.scores[0] + score],
  };
}

/**
 * The tiles that are neither on the board nor on the mover's rack.
 * @param {Pick<StudiedPosition, "board" | "rack">} position
 * @param {Setup["tiles"]} tiles
 */
export function unseenFaces({ board, rack }, tiles) {
  const counts = Object.entries(unseenTiles({ setup: { tiles }, board, rack }));
  return counts.flatMap(([face, count]) => [...face.repeat(Math.max(count, 0))]);
}

/**
 * @param {string} known kept, as far as `unseen` holds it
 * @param {string[]} unseen
 */
export function fillRack(known, unseen) {
  const pool = [...unseen];
  const rack = [...known].filter((face) => pool.includes(face) && pool.splice(pool.indexOf(face), 1));
  while (rack.length < RACK_SIZE && pool.length) {
    rack.push(...pool.splice(Math.floor(Math.random() * pool.length), 1));
  }
  return rack.join("");
}

/**
 * A row is its tiles, with a number for each run of empty squares, and `-` parts the rows.
 * @param {StudiedPosition} position
 */
export function hashOf({ lexicon, bonus, board, rack, opponent, next, scores }) {
  const rows = board.map((row) => row.replace(/\.+/g, (run) => `${run.length}`)).join("-");
  const fields = { lexicon, bonus: `${bonus}`, board: rows, rack, opponent, next, scores: scores.join("_") };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/**
 * @param {string} hash
 * @param {string} lexicon for an address that names none
 * @returns {StudiedPosition | null} null if it is cut or altered
 */
export function readHash(hash, lexicon) {
  const fields = new URLSearchParams(hash.slice(1));
  const blank = emptyPosition(fields.get("lexicon") ?? lexicon);
  const rows = fields.get("board")?.split("-");
  const board = rows?.map((row) => row.replace(/\d\d?/g, (run) => EMPTY.repeat(Number(run)))) ?? blank.board;
  const [rack, opponent, next] = ["rack", "opponent", "next"].map((name) => fields.get(name) ?? "");
  const [bonus, scores] = [fields.get("bonus") ?? `${blank.bonus}`, fields.get("scores") ?? "0_0"];
  const readable =
    board.length === SIZE &&
    board.every((row) => row.length === SIZE && /^[a-z.]+$/i.test(row)) &&
    [rack, opponent, next].every((faces) => /^[A-Z?]{0,7}$/.test(faces)) &&
    /^(\d{1,3}|1000)$/.test(bonus) &&
    /^-?\d{1,4}_-?\d{1,4}$/.test(scores);
  if (!readable) return null;
  return {
    ...blank,
    bonus: Number(bonus),
    board,
    rack,
    opponent,
    next,
    scores: scores.split("_").map(Number),
  };
}
