// The browser's own check of a duplicate room's log, as docs/programmers/room-log.md specifies it.
// It has no word list, so it takes the log's word for which words are valid and which move is the top.

import { drawKey } from "./bag.js";
import { checkHead, checkLinks, checkSeed, insist, outcome } from "./checks.js";
import { readLog } from "./log.js";
import { checkEnding, drawnRacks } from "./room_racks.js";
import { followRounds } from "./room_rounds.js";
import { checkScores } from "./room_scores.js";
import { fromHex } from "./sha256.js";
import { sorted } from "./tiles.js";

/** @import { Outcome } from "./checks.js" */
/** @import { Line } from "./log.js" */
/** @import { DrawnRack } from "./room_racks.js" */
/** @import { LoggedRound, RoundTrail } from "./room_rounds.js" */

/**
 * What this browser kept of a room. Whatever is missing is left unchecked.
 * @typedef {object} SavedRoom
 * @property {string} [room] the id that the log should have
 * @property {string} [commitment] as it was before we chose the nonce
 * @property {string} [nonce]
 * @property {boolean} [early] our join was answered while the room still waited, so our nonce must count
 * @property {Record<number, string>} [racks] each rack that we were shown, by its round
 * @property {{ version: number, hash: string }} [head] the last event that we were shown
 */

/** @typedef {"chain" | "seed" | "draws" | "scores" | "commitment" | "nonce" | "racks" | "head"} RoomCheck */

/**
 * `proved`: the draws follow from the commitment and the nonce that we saved, and the head is ours.
 * `consistent`: all holds, but one of those was not saved, or we joined late.
 * `seeded`, `daily`: the draws follow from a seed that the organiser chose, or from the day's, with no nonce.
 * `sheet`: the racks come from a sheet, so there are no draws. `aborted`: no round was opened.
 * `unknown`: the bag is newer than this page.
 * @typedef {"proved" | "consistent" | "seeded" | "daily" | "sheet" | "aborted" | "unknown" | "failed"} RoomVerdict
 */

/**
 * `racks` are in the order drawn, and all but the last were rejected. There are none in a room made from a
 * sheet, or unless every draw follows from the seed.
 * @typedef {LoggedRound & { racks: DrawnRack[] }} VerifiedRound
 */

/**
 * @typedef {object} RoomFindings
 * @property {RoomVerdict} verdict
 * @property {Record<RoomCheck, Outcome>} checks
 * @property {VerifiedRound[]} rounds every round that opened; none if the tiles cannot be followed
 * @property {number} starters the players whom the log names at the start
 * @property {number} unplayable the balanced racks that were rejected: only `lettrine audit` can prove that they had no move
 */

/**
 * Whatever the log holds, this returns.
 * @param {string | Uint8Array} logText
 * @param {SavedRoom} saved
 * @returns {RoomFindings}
 */
export function verifyRoom(logText, saved) {
  const lines = readLog(logText);
  const events = lines.map(({ event }) => event);
  const setup = events[0] ?? {};
  const ending = events.find(isEnding);
  const started = events.find(({ type }) => type === "room_started");
  const known = setup.bag === "bag-v1";
  const takesNonces = !setup.seeded && !isDaily(setup) && !hasSheet(setup);
  /** @type {string[]} */
  const nonces = Array.isArray(started?.players) ? started.players.map((each) => each?.nonce ?? "") : [];
  const { room = setup.room, commitment, nonce = "", early, racks: shown = {}, head } = saved;
  /** @type {RoundTrail | undefined} */
  let trail;
  /** @type {DrawnRack[][]} */
  let drawn = [];
  const followed = () => (trail ??= followRounds(lines));

  const checks = {
    chain: outcome(true, () => {
      insist(setup.type === "room_created" && setup.room === room, 1);
      checkLinks(lines, isEnding);
    }),
    seed: outcome(known, () => checkSeed(room, ending?.seed, setup.commitment)),
    draws: outcome(known && ending && !hasSheet(setup), () => {
      const key = drawKey(fromHex(ending?.seed), takesNonces ? nonces : []);
      const racks = drawnRacks(followed(), key);
      checkEnding(followed(), ending?.reason, lines.length);
      drawn = racks;
    }),
    scores: outcome(known, () => checkScores(followed(), setup)),
    commitment: outcome(commitment, () => insist(commitment === setup.commitment, 1)),
    // The nonce of a player who came late has no part in the draws, and accuses nobody.
    nonce: outcome(nonce && takesNonces && started && (early || nonces.includes(nonce)), () =>
      insist(nonces.includes(nonce), started?.version),
    ),
    racks: outcome(trail && Object.keys(shown).length, () => checkShown(followed().rounds, shown)),
    head: outcome(head, () => head && checkHead(lines, head)),
  };
  const rounds = (trail?.rounds ?? []).map((round, index) => ({ ...round, racks: drawn[index] ?? [] }));
  const unplayable = drawn.flat().filter(({ rejected, unbalanced }) => rejected && !unbalanced).length;
  return {
    verdict: verdictOf(checks, setup, rounds.length),
    checks,
    rounds,
    starters: nonces.length,
    unplayable,
  };
}

/**
 * @param {Record<RoomCheck, Outcome>} checks
 * @param {Line["event"]} setup
 * @param {number} rounds
 * @returns {RoomVerdict}
 */
function verdictOf(checks, setup, rounds) {
  if (Object.values(checks).some(({ state }) => state === "failed")) return "failed";
  if (checks.seed.state === "unchecked") return "unknown";
  if (!rounds) return "aborted";
  if (hasSheet(setup)) return "sheet";
  if (setup.seeded) return "seeded";
  if (isDaily(setup)) return "daily";
  const isHeldToSaved = [checks.commitment, checks.nonce, checks.head].every(
    ({ state }) => state === "passed",
  );
  return isHeldToSaved ? "proved" : "consistent";
}

/**
 * @param {LoggedRound[]} rounds
 * @param {Record<number, string>} shown
 */
function checkShown(rounds, shown) {
  for (const [number, rack] of Object.entries(shown)) {
    const round = rounds[Number(number) - 1];
    insist(sorted(round.rack) === sorted(rack), round.version);
  }
}

/** @param {Line["event"]} event */
function isEnding({ type }) {
  return type === "room_ended";
}

/** @param {Line["event"]} setup */
function isDaily({ day }) {
  return typeof day === "number";
}

/** @param {Line["event"]} setup */
function hasSheet({ sheet }) {
  return Boolean(sheet?.length);
}
