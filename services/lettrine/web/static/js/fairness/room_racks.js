// A room's racks, drawn again from the seed, the rejected ones included.

import { uniform } from "./bag.js";
import { insist } from "./checks.js";
import { BLANK } from "./room_rounds.js";
import { sorted, take } from "./tiles.js";

/** @import { RoundTrail, Supply } from "./room_rounds.js" */

/**
 * A rack that is `rejected` and not `unbalanced` is one for which the server found no legal move.
 * @typedef {object} DrawnRack
 * @property {string} tiles `kept`, then the new tiles in the order drawn
 * @property {string} kept the leave, or after a rejection only the joker
 * @property {boolean} rejected
 * @property {boolean} unbalanced
 * @property {number} needed the vowels that it had to show, and as many consonants
 */

const LAST_ROUND_WITH_TWO = 15;
const MOST_UNPLAYABLE = 20;

/**
 * Return each round's racks. Throw a Fault unless the last of them is the one in the log.
 * @param {RoundTrail} trail
 * @param {Uint8Array} key
 * @returns {DrawnRack[][]}
 */
export function drawnRacks({ variant, rounds }, key) {
  return rounds.map(({ round, version, supply, rack, rejected, drawn }, index) => {
    /** @type {DrawnRack[]} */
    const racks = [];
    for (const next of draws(key, rounds[index - 1]?.drawn ?? 0, supply, round, variant.rackSize)) {
      const { counter, ...drawnRack } = next;
      const isLast = racks.length === rejected;
      racks.push({ ...drawnRack, rejected: !isLast });
      if (!isLast) continue;
      insist(!next.unbalanced && next.tiles === rack && counter === drawn, version);
      break;
    }
    insist(racks.at(-1)?.rejected === false, version);
    return racks;
  });
}

/**
 * A room that claims to be out of tiles must be, and one that claims to have no move must not.
 * @param {RoundTrail} trail
 * @param {string} reason
 * @param {number} version
 */
export function checkEnding({ rounds, left }, reason, version) {
  if (reason !== "out" && reason !== "no_move") return;
  const isOut = !isBalanced(left.bag + left.leave, 1);
  insist(rounds.at(-1)?.closed !== null && isOut === (reason === "out"), version);
}

/**
 * Yield a round's racks, each as if the one before had been rejected, for as long as the game could go on.
 * @param {Uint8Array} key
 * @param {number} counter
 * @param {Supply} supply
 * @param {number} round
 * @param {number} size
 */
function* draws(key, counter, { bag, leave, jokers }, round, size) {
  const pool = sorted(bag + leave);
  if (!isBalanced(pool, 1)) return;
  const needed = round <= LAST_ROUND_WITH_TWO && isBalanced(pool, 2) ? 2 : 1;
  for (let kept = leave, balanced = 0; ; kept = jokers ? BLANK : "") {
    const left = [...take(pool, kept, 0)];
    let tiles = kept;
    while (tiles.length < size && left.length) {
      tiles += left.splice(uniform(key, "draw", counter++, left.length), 1)[0];
    }
    const unbalanced = !isBalanced(tiles, needed);
    yield { tiles, kept, unbalanced, needed, counter };
    if (!unbalanced && (++balanced === MOST_UNPLAYABLE || !left.length)) return;
  }
}

/**
 * Each Y and each blank stands for a vowel or a consonant, never both.
 * @param {string} tiles
 * @param {number} each
 */
function isBalanced(tiles, each) {
  const vowels = tiles.replace(/[^AEIOU]/g, "").length;
  const either = tiles.replace(/[^Y?]/g, "").length;
  const consonants = tiles.length - vowels - either;
  return Math.max(0, each - vowels) + Math.max(0, each - consonants) <= either;
}
