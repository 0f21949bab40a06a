import { call } from "./api.js";

/** @import { View } from "../model/events.js" */
/** @import { Terms } from "./api.js" */

export const lobby = {
  /** @type {() => Promise<View[]>} */
  watchable: async () => (await call("/games")).games,
  /** @type {(terms: Terms & { name: string, rated: boolean }) => Promise<View>} */
  invite: (terms) => call("/challenges", terms),
};
