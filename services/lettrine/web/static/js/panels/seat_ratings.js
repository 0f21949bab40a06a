import { accounts } from "../net/accounts.js";
import { orNothing } from "../net/api.js";

/** @import { Rating } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/** The players' ratings in a game's lexicon, each asked for once. A game goes on without them. */
export class SeatRatings {
  /** @type {Map<string, Rating | undefined>} by player */
  #known = new Map();
  #onChange;

  /** @param {() => void} onChange called when one arrives */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {Game} game
   * @returns {(Rating | undefined)[]} by seat, those that are known so far
   */
  of({ players, setup }) {
    for (const { id, account } of players) {
      if (account && !this.#known.has(id)) this.#fetch(id, setup.lexicon);
    }
    return players.map(({ id }) => this.#known.get(id));
  }

  /**
   * @param {string} id
   * @param {string} lexicon
   */
  async #fetch(id, lexicon) {
    this.#known.set(id, undefined);
    const profile = await accounts.profile(id).catch(orNothing);
    this.#known.set(id, profile?.ratings[lexicon]);
    this.#onChange();
  }
}
