import { asRefusal, call, gamePath, upload } from "./api.js";
import { pause, withRetries } from "./retry.js";

/** @import { Method, WeighedTurn } from "./analyses.js" */

/**
 * @typedef {"withdrawn" | "goes_out" | "endgame" | "bingo" | "keeps_blank" | "keeps_s" | "swap" | "points"
 *   | "leave" | "board"} Reason
 */

/**
 * @typedef {object} ReviewedTurn
 * @property {number} entry
 * @property {number} turn
 * @property {number} seat
 * @property {WeighedTurn[]} choices the best first; none unless the whole rack is known
 * @property {WeighedTurn | null} played
 * @property {number | null} equity_lost
 * @property {Reason | null} reason given for a mistake
 * @property {Method | null} method
 */

/**
 * @typedef {object} Review
 * @property {string} id
 * @property {"running" | "done" | "failed"} status
 * @property {string} lexicon
 * @property {number} done
 * @property {number} total
 * @property {ReviewedTurn[]} turns
 * @property {{ accuracy: number | null, equity_lost: number, luck: number }[]} players
 * @property {number[][]} chances by seat: at the start, and then after each of `turns`
 */

/** @typedef {{ game: string } | { file: Uint8Array<ArrayBuffer> }} Subject */

const POLL_MS = 400;

/**
 * Ask for a review, and give each of its states until it is done or has failed.
 * @param {Subject} subject
 * @returns {AsyncGenerator<Review>}
 */
export async function* followReview(subject) {
  const start = () =>
    "game" in subject ? call(`${gamePath(subject.game)}/review`, {}) : upload("/reviews", subject.file);
  /** @type {Review} */
  let review = await start();
  while (review.status === "running") {
    yield review;
    await pause(POLL_MS);
    try {
      review = await withRetries(() => call(`/reviews/${encodeURIComponent(review.id)}`));
    } catch (error) {
      // Reviews are not durable, so a restart can lose one.
      if (asRefusal(error).code !== "not_found") throw error;
      review = await start();
    }
  }
  yield review;
}
