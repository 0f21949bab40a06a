// A room's rounds and tiles, as its log tells them. Whether the seed agrees is not asked here.

import { EMPTY_BOARD, onBoard, withTiles } from "../model/squares.js";
import { insist } from "./checks.js";
import { faceOf, fullBag, sorted, take } from "./tiles.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Line } from "./log.js" */

/** @typedef {{ tiles: Tile[], score: number }} LoggedMove */
/** @typedef {LoggedMove & { players: Record<string, string>, invalid_words?: string[] }} LoggedAnswer */
/** @typedef {{ rackSize: number, mostLaid: number, bonuses: Record<number, number> }} Variant */

/**
 * The tiles before a round's rack is drawn.
 * @typedef {object} Supply
 * @property {string} bag sorted
 * @property {string} leave what the last top left
 * @property {number} jokers in a joker game, the blanks that are off the board; one of them is in `leave`
 */

/**
 * @typedef {object} LoggedClose
 * @property {number} version
 * @property {LoggedAnswer[]} answers the best first; `players` has the id of each one's answer, by player
 * @property {string | null} solo
 * @property {string[]} players everybody in the room by then, in the order of joining
 * @property {string[]} board with the top on it
 */

/**
 * @typedef {object} LoggedRound
 * @property {number} round from 1
 * @property {number} version of the event that opened it
 * @property {string[]} board as the players saw it
 * @property {Supply} supply
 * @property {string} rack in the order drawn
 * @property {number} rejected
 * @property {number} drawn the bag's counter after the rack
 * @property {LoggedMove[]} best the top first
 * @property {LoggedClose | null} closed null if the room ended first, so that the round does not count
 */

/** @typedef {{ variant: Variant, rounds: LoggedRound[], left: Supply }} RoundTrail `left` follows the last top */

export const BLANK = "?";

/** @type {Record<string, Variant>} */
const VARIANTS = {
  standard: { rackSize: 7, mostLaid: 7, bonuses: { 7: 50 } },
  "7sur8": { rackSize: 8, mostLaid: 7, bonuses: { 7: 50 } },
  "7et8": { rackSize: 8, mostLaid: 8, bonuses: { 7: 50, 8: 75 } },
};
/** Both languages have about 100. A larger bag could keep the page drawing for minutes. */
const MOST_TILES = 200;

/**
 * Throw a Fault if a round is out of order, or if a tile comes from where it is not.
 * @param {Line[]} lines
 * @returns {RoundTrail}
 */
export function followRounds(lines) {
  const setup = lines[0].event;
  insist(Object.hasOwn(VARIANTS, setup.variant), 1);
  let supply = opening(setup.tiles.counts, setup.joker);
  let board = EMPTY_BOARD;
  /** @type {string[]} */
  let players = [];
  /** @type {LoggedRound[]} */
  const rounds = [];

  for (const [index, { event }] of lines.entries()) {
    const version = index + 1;
    const open = rounds.at(-1)?.closed === null ? rounds.at(-1) : undefined;
    if (event.type === "room_started") {
      insist(!players.length, version);
      players = withEntrants([], event.players, version);
    } else if (event.type === "round_opened") {
      const { round, rack, rejected, drawn, best } = event;
      insist(players.length > 0 && !open && round === rounds.length + 1, version);
      insist(typeof rack === "string" && best[0].tiles.length > 0 && best[0].tiles.every(onBoard), version);
      rounds.push({ round, version, board, supply, rack, rejected, drawn, best, closed: null });
    } else if (event.type === "round_closed") {
      insist(event.round === open?.round, version);
      if (!open) continue;
      const next = afterTop(open);
      supply = next.supply;
      board = withTiles(board, next.laid);
      players = withEntrants(players, event.late ?? [], version);
      open.closed = { version, answers: event.answers, solo: event.solo ?? null, players, board };
    }
  }
  return { variant: VARIANTS[setup.variant], rounds, left: supply };
}

/**
 * @param {Record<string, number>} counts
 * @param {boolean} [joker]
 * @returns {Supply}
 */
function opening(counts, joker) {
  insist(
    Object.entries(counts).every(([tile, count]) => /^[A-Z?]$/.test(tile) && count <= MOST_TILES),
    1,
  );
  const bag = fullBag(counts);
  insist(bag.length <= MOST_TILES, 1);
  if (!joker) return { bag, leave: "", jokers: 0 };
  return { bag: bag.replaceAll(BLANK, ""), leave: BLANK, jokers: counts[BLANK] };
}

/**
 * @param {LoggedRound} round
 * @returns {{ supply: Supply, laid: Tile[] }}
 */
function afterTop({ supply, rack, best, version }) {
  let { jokers } = supply;
  let laid = best[0].tiles;
  let bag = take(sorted(supply.bag + supply.leave), rack, version);
  let leave = take(rack, laid.map(faceOf), version);
  const joker = jokers ? laid.find(({ blank }) => blank) : undefined;
  if (joker) {
    if (bag.includes(joker.letter)) {
      // The real letter takes the blank's place, and the blank goes back to the rack.
      bag = take(bag, joker.letter, version);
      laid = laid.map((tile) => ({ ...tile, blank: false }));
    } else jokers -= 1;
    if (jokers) leave += BLANK;
  }
  return { supply: { bag, leave, jokers }, laid };
}

/**
 * @param {string[]} players
 * @param {{ player: string }[]} entrants
 * @param {number} version
 */
function withEntrants(players, entrants, version) {
  const all = [...players, ...entrants.map(({ player }) => player)];
  insist(all.length > 0 && new Set(all).size === all.length, version);
  return all;
}
