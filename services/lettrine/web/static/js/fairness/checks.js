// What the checks of a game's log and of a room's have in common.

import { commitmentTo } from "./bag.js";
import { Fault } from "./log.js";
import { fromHex } from "./sha256.js";

/** @import { Line } from "./log.js" */

/** @typedef {{ state: "passed" | "failed" | "unchecked", version?: number }} Outcome */

/**
 * @param {unknown} possible whether there is anything to check
 * @param {() => void} check
 * @returns {Outcome}
 */
export function outcome(possible, check) {
  if (!possible) return { state: "unchecked" };
  try {
    check();
    return { state: "passed" };
  } catch (error) {
    // Any other error comes from a field that is missing or of the wrong kind, which verifies no better.
    return { state: "failed", ...(error instanceof Fault && error.version && { version: error.version }) };
  }
}

/**
 * @param {boolean} holds
 * @param {number} [version]
 */
export function insist(holds, version) {
  if (!holds) throw new Fault(version);
}

/**
 * Each line must name the one before, and the last line alone must end the log.
 * @param {Line[]} lines
 * @param {(event: Line["event"]) => boolean} isEnding
 */
export function checkLinks(lines, isEnding) {
  for (const [index, { event }] of lines.entries()) {
    insist(event.version === index + 1 && event.prev === (lines[index - 1]?.hash ?? null), index + 1);
  }
  const ending = lines.findIndex(({ event }) => isEnding(event));
  insist(ending === lines.length - 1, ending < 0 ? lines.length + 1 : ending + 2);
}

/**
 * @param {string} id the game's, or the room's
 * @param {string} seed as revealed
 * @param {string} commitment
 */
export function checkSeed(id, seed, commitment) {
  insist(/^[0-9a-f]{64}$/.test(seed) && commitmentTo(id, fromHex(seed)) === commitment);
}

/**
 * @param {Line[]} lines
 * @param {{ version: number, hash: string }} head
 */
export function checkHead(lines, { version, hash }) {
  insist(lines[version - 1]?.hash === hash, version);
}
