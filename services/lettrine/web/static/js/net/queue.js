import { call } from "./api.js";

/** @import { Clock, Rules } from "../model/events.js" */

/** @typedef {{ lexicon: string, rules: Rules, clock: Clock | null, rated: boolean }} Pool */
/** @typedef {{ status: "idle" | "waiting" | "matched", game: string | null, waited_ms: number, pool: Pool | null }} Standing */

export const queue = {
  /** @type {(pool: Pool, bots: boolean) => Promise<Standing>} */
  enter: ({ lexicon, rules, clock, rated }, bots) => call("/queue", { lexicon, rules, clock, rated, bots }),
  /** @type {() => Promise<Standing>} */
  poll: () => call("/queue"),
  /** @type {() => Promise<Standing>} */
  leave: () => call("/queue", undefined, "DELETE"),
  /** @type {() => Promise<(Pool & { waiting: number })[]>} */
  pools: async () => (await call("/pools")).pools,
};
