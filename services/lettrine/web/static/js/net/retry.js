import { byId } from "../dom/elements.js";
import { asRefusal } from "./api.js";

/**
 * How long to wait. The jitter keeps browsers from all coming back to a restarted server at once.
 * @param {number} failures in a row, before this one
 */
export function backoffMs(failures) {
  return Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Ask until the server answers. Only for requests that are harmless to repeat.
 * @template Answer
 * @param {() => Promise<Answer>} request
 * @param {() => void} [onFailure]
 */
export async function withRetries(request, onFailure = () => {}) {
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (!["unavailable", "rate_limited"].includes(asRefusal(error).code)) throw error;
      onFailure();
      await pause(backoffMs(failures));
    }
  }
}

/**
 * Wait for what a page cannot do without, under the banner if the server is not answering.
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
export async function load(request) {
  try {
    return await withRetries(request, () => byId("offline").removeAttribute("hidden"));
  } finally {
    byId("offline").hidden = true;
  }
}

/**
 * Wrap a refresh, so that a burst of calls runs it at once and then once more, never two at a time.
 * @param {() => Promise<void>} refresh
 * @param {number} gapMs
 */
export function throttled(refresh, gapMs) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await refresh();
        await pause(gapMs);
      }
    } finally {
      running = false;
    }
  };
}
