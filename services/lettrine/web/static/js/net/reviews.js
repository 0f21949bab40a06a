import { asRefusal, call, gamePath, upload } from "./api.js";
import { pause, withRetries } from "./retry.js";

/** @import { Suggestion } from "../model/events.js" */

/** @typedef {{ entry: number, turn: number, seat: number, score: number, missed: number, best: Suggestion[] }} ReviewedTurn */

/**
 * @typedef {object} Review
 * @property {string} id
 * @property {"running" | "done" | "failed"} status
 * @property {string} lexicon
 * @property {number} done
 * @property {number} total
 * @property {ReviewedTurn[]} turns
 * @property {{ scored: number, possible: number, share: number | null }[]} players
 * @property {{ turn: number, reason: "lead" | "miss" }[]} turning_points
 */

/** @typedef {{ game: string } | { file: Uint8Array<ArrayBuffer> }} Subject */

const POLL_MS = 600;

/**
 * Ask for a review, and follow it to its end.
 * @param {Subject} subject
 * @param {(review: Review) => void} onProgress
 * @returns {Promise<Review>} done or failed
 */
export async function awaitReview(subject, onProgress) {
  const start = () =>
    "game" in subject ? call(`${gamePath(subject.game)}/review`, {}) : upload("/reviews", subject.file);
  /** @type {Review} */
  let review = await start();
  while (review.status === "running") {
    onProgress(review);
    await pause(POLL_MS);
    try {
      review = await withRetries(() => call(`/reviews/${encodeURIComponent(review.id)}`));
    } catch (error) {
      // Reviews are not durable, so a restart can lose one.
      if (asRefusal(error).code !== "not_found") throw error;
      review = await start();
    }
  }
  return review;
}
