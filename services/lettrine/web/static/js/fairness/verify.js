// The browser's own check of a log. It trusts nothing but what it saved during the game.

import { drawKey, uniform } from "./bag.js";
import { checkHead, checkLinks, checkSeed, insist, outcome } from "./checks.js";
import { readLog } from "./log.js";
import { fromHex } from "./sha256.js";
import { followTiles, sorted } from "./tiles.js";

/** @import { SavedGame } from "../storage/games.js" */
/** @import { Line } from "./log.js" */
/** @import { Draw, Trail } from "./tiles.js" */

/** @typedef {"chain" | "seed" | "draws" | "commitment" | "nonce" | "racks" | "head"} Check */
/** @typedef {import("./checks.js").Outcome} Outcome */

/**
 * Only `proved` shows that the server could not pick the draws. `unknown` is a bag newer than this page.
 * @typedef {"proved" | "consistent" | "seeded" | "aborted" | "unknown" | "failed"} Verdict
 */

/**
 * @typedef {object} Findings
 * @property {Verdict} verdict
 * @property {Record<Check, Outcome>} checks
 * @property {Draw[]} draws none, unless they all follow from the seed
 * @property {number | null} seat the reader's
 * @property {string[]} houseWords those that the log says the players accepted
 */

/**
 * @param {Uint8Array} bytes the log
 * @param {string} game the id that it should have
 * @param {SavedGame} saved
 * @returns {Findings}
 */
export function verify(bytes, game, saved) {
  const lines = readLog(bytes);
  const events = lines.map(({ event }) => event);
  const setup = events[0] ?? {};
  // Reserved seats are joined in any order, and the key takes the nonces by seat.
  const joins = events.filter(({ type }) => type === "player_joined").sort((a, b) => a.seat - b.seat);
  const nonces = joins.map(({ nonce }) => nonce);
  const seed = events.find(isEnding)?.seed;
  const known = setup.bag === "bag-v1";
  const found = saved.nonce ? nonces.indexOf(saved.nonce) : -1;
  const seat = saved.seat ?? (found < 0 ? null : found);
  const { commitment, nonce, racks = {}, head } = saved;
  /** @type {Trail | undefined} */
  let trail;

  const checks = {
    chain: outcome(true, () => checkChain(lines, game)),
    seed: outcome(known, () => checkSeed(game, seed, setup.commitment)),
    draws: outcome(known && seed, () => {
      // The server plays its bots, so a nonce of theirs would let it pick the draws.
      for (const join of joins) insist(!(join.player.startsWith("bot-") && join.nonce), join.version);
      trail = followTiles(lines);
      const counted = nonces.map((text) => (setup.seeded ? "" : text));
      checkDraws(lines, trail.draws, drawKey(fromHex(seed), counted));
    }),
    commitment: outcome(commitment, () => insist(commitment === setup.commitment)),
    // A nonce is also saved by someone who then finds every seat taken, and is shown no event as a player.
    nonce: outcome(nonce && (head || seat !== null), () => insist(seat !== null && nonces[seat] === nonce)),
    racks: outcome(trail && Object.keys(racks).length, () => trail && checkRacks(trail, racks, seat)),
    head: outcome(head, () => head && checkHead(lines, head)),
  };
  const draws = checks.draws.state === "passed" && trail ? trail.draws : [];
  const houseWords = events.filter(({ type }) => type === "word_accepted").map(({ word }) => `${word}`);
  return { verdict: verdictOf(checks, setup.seeded, draws), checks, draws, seat, houseWords };
}

/**
 * @param {Record<Check, Outcome>} checks
 * @param {boolean} seeded
 * @param {Draw[]} draws
 * @returns {Verdict}
 */
function verdictOf(checks, seeded, draws) {
  const states = Object.values(checks).map(({ state }) => state);
  if (states.includes("failed")) return "failed";
  if (checks.draws.state === "unchecked") return "unknown";
  if (!draws.length) return "aborted";
  if (seeded) return "seeded";
  return states.includes("unchecked") ? "consistent" : "proved";
}

/**
 * @param {Line[]} lines
 * @param {string} game
 */
function checkChain(lines, game) {
  insist(lines[0]?.event.type === "game_created" && lines[0].event.game === game, 1);
  checkLinks(lines, isEnding);
}

/**
 * @param {Line[]} lines
 * @param {Draw[]} draws
 * @param {Uint8Array} key
 */
function checkDraws(lines, draws, key) {
  const { first, origin } = lines[0].event;
  // Only a tournament may choose who starts, and it says so before anybody joins.
  const chosen = origin === "tournament" ? first : null;
  for (const [index, { event }] of lines.entries()) {
    if (event.type !== "game_started") continue;
    insist(event.first === (chosen ?? uniform(key, "first", 0, event.racks.length)), index + 1);
  }
  for (const [k, { version, tile, bag }] of draws.entries()) {
    insist(tile === bag[uniform(key, "draw", k, bag.length)], version);
  }
}

/**
 * @param {Trail} trail
 * @param {Record<number, string>} shown by version
 * @param {number | null} seat
 */
function checkRacks(trail, shown, seat) {
  for (const [version, rack] of Object.entries(shown)) {
    const held = (trail.racks.get(Number(version)) ?? []).filter((_, at) => seat === null || at === seat);
    insist(held.map(sorted).includes(sorted(rack)), Number(version));
  }
}

/** @param {Line["event"]} event */
function isEnding({ type }) {
  return type === "game_ended" || type === "game_aborted";
}
