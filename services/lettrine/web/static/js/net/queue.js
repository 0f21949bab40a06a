import { call } from "./api.js";

/** @import { Clock, Rules } from "../model/events.js" */

/** @typedef {{ lexicon: string, rules: Rules, clock: Clock | null, rated: boolean }} Pool */
/** @typedef {{ status: "idle" | "waiting" | "matched", game: string | null, waited_ms: number, pool: Pool | null }} Ticket */

export const queue = {
  /** @type {(pool: Pool, bots: boolean) => Promise<Ticket>} */
  enter: ({ lexicon, rules, clock, rated }, bots) => call("/queue", { lexicon, rules, clock, rated, bots }),
  /** @type {() => Promise<Ticket>} */
  poll: () => call("/queue"),
  /** @type {() => Promise<Ticket>} */
  leave: () => call("/queue", undefined, "DELETE"),
  /** @type {() => Promise<(Pool & { waiting: number })[]>} */
  pools: async () => (await call("/pools")).pools,
};
