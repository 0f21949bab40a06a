// The scores of a room's best moves and answers, and its solos.

import { preview } from "../model/preview.js";
import { insist } from "./checks.js";
import { faceOf, sorted, take } from "./tiles.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Line } from "./log.js" */
/** @import { LoggedClose, LoggedMove, LoggedRound, RoundTrail } from "./room_rounds.js" */

/** @typedef {(tiles: Tile[], version: number) => { words: string[], score: number }} Scorer */

const FEWEST_FOR_A_SOLO = 16;

/**
 * Throw a Fault at the first move that is badly placed or wrongly scored, or at a wrong solo.
 * @param {RoundTrail} trail
 * @param {Line["event"]} setup
 */
export function checkScores({ variant, rounds }, setup) {
  const scoring = { premiums: setup.board, values: setup.tiles.values, bonuses: variant.bonuses };
  for (const round of rounds) {
    /** @type {Scorer} */
    const scored = (tiles, version) => {
      take(round.rack, tiles.map(faceOf), version);
      insist(
        tiles.length <= variant.mostLaid && tiles.every(({ letter }) => /^[A-Z]$/.test(letter)),
        version,
      );
      const made = preview(round.board, tiles, scoring);
      insist(made !== null, version);
      const words = (made?.words ?? []).map(({ word }) => word.toUpperCase());
      return { words, score: made?.total ?? 0 };
    };
    const given = setup.sheet?.length ? setup.sheet[round.round - 1] : null;
    if (given !== null) checkAsGiven(round, given);
    checkBest(round, scored);
    if (round.closed) checkAnswers(round.closed, scored, round.best[0].score, given !== null);
  }
}

/**
 * @param {LoggedRound} round
 * @param {{ rack: string, top: LoggedMove }} [given] the sheet's round
 */
function checkAsGiven({ rack, best, version }, given) {
  /** @type {(move: LoggedMove) => string} */
  const spelled = ({ tiles, score }) =>
    JSON.stringify([score, tiles.map(({ row, col, letter, blank }) => [row, col, letter, Boolean(blank)])]);
  insist(!!given && sorted(given.rack) === sorted(rack) && spelled(given.top) === spelled(best[0]), version);
}

/**
 * @param {LoggedRound} round
 * @param {Scorer} scored
 */
function checkBest({ best, version }, scored) {
  for (const [index, { tiles, score }] of best.entries()) {
    insist(score === scored(tiles, version).score && score <= (best[index - 1]?.score ?? score), version);
  }
}

/**
 * @param {LoggedClose} closed
 * @param {Scorer} scored
 * @param {number} top
 * @param {boolean} isCapped a sheet's top may not be the best move, and no answer scores more
 */
function checkAnswers({ version, answers, solo, players }, scored, top, isCapped) {
  const silent = new Set(players);
  const invalid = new Set(answers.flatMap((answer) => answer.invalid_words ?? []));
  for (const answer of answers) {
    const { words, score } = answer.tiles.length ? scored(answer.tiles, version) : { words: [], score: 0 };
    // A word that is invalid for one player is so for all.
    const wrong = [...new Set(words)].filter((word) => invalid.has(word));
    insist(wrong.join() === (answer.invalid_words ?? []).join(), version);
    const earned = wrong.length ? 0 : score;
    insist(answer.score === Math.min(earned, top) && (isCapped || earned <= top), version);
    for (const player of Object.keys(answer.players)) insist(silent.delete(player), version);
  }
  const best = answers.reduce((most, { score }) => Math.max(most, score), 0);
  const finders = answers.flatMap((answer) => (answer.score === best ? Object.keys(answer.players) : []));
  const isSolo = players.length >= FEWEST_FOR_A_SOLO && best > 0 && finders.length === 1;
  insist(solo === (isSolo ? finders[0] : null), version);
}
