import { call } from "./api.js";
import { channel } from "./channel.js";

/** @import { Clock, Rules } from "../model/events.js" */

/** @typedef {{ lexicon: string, rules: Rules, clock: Clock | null, rated: boolean }} Pool */
/** @typedef {{ status: "idle" | "waiting" | "matched", game: string | null, waited_ms: number, pool: Pool | null }} Ticket */

/**
 * The answer outdates what the channel has said so far, but not what it says meanwhile.
 * @param {object} [wish]
 */
function ask(wish) {
  channel.ticket = null;
  return call("/queue", wish);
}

export const queue = {
  /** @type {(pool: Pool, bots: boolean) => Promise<Ticket>} */
  enter: ({ lexicon, rules, clock, rated }, bots) => ask({ lexicon, rules, clock, rated, bots }),
  /** @type {() => Promise<Ticket>} */
  poll: () => ask(),
  /** @type {() => Promise<Ticket>} */
  leave: () => call("/queue", undefined, "DELETE"),
  /** @type {() => Promise<(Pool & { waiting: number })[]>} */
  pools: async () => (await call("/pools")).pools,
};
