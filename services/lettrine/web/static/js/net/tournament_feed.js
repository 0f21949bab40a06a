import { asRefusal } from "./api.js";
import { pause, throttled, withRetries } from "./retry.js";
import { ReconnectingSocket } from "./socket.js";
import { tournamentPath, tournaments } from "./tournaments.js";

/** @import { Correction, Overview, Pairing, Standing, Tournament } from "./tournaments.js" */

/**
 * @typedef {object} Shown what a tournament's page shows
 * @property {Tournament} tournament
 * @property {Standing[]} standings
 * @property {Standing | null} own the reader's line
 * @property {number} round that of the pairings; 0 for an arena's games in play
 * @property {Pairing[]} pairings
 * @property {Correction[]} corrections
 */

/**
 * @typedef {object} TournamentFollower
 * @property {(shown: Shown) => void} changed
 * @property {(connected: boolean) => void} connection
 * @property {(code: string) => void} refused
 */

/** An overview holds this many standings, and this many pairings. */
export const OVERVIEW_LINES = 100;
/** So that a large event's readers do not all ask again at each result. */
const REST_MS = 1500;

/** Follows a tournament. It asks only for what the reader wants beyond the overviews that are pushed. */
export class TournamentFeed {
  /** `round` is null to follow the round in play. */
  wanted = { standings: 0, corrections: 0, round: /** @type {number | null} */ (null) };
  /** The id of whoever is signed in. */
  reader = "";
  #id;
  #own;
  #follower;
  #socket;
  /** @type {Overview | undefined} */
  #overview;
  /** @type {{ key: string, pairings: Pairing[] } | undefined} */
  #fetchedRound;
  #asked = false;
  /** @type {(() => void)[]} */
  #awaiting = [];
  #refresh = throttled(() => this.#assemble(), 0);

  /**
   * @param {Tournament} tournament
   * @param {TournamentFollower} follower
   */
  constructor({ id, me }, follower) {
    this.#id = id;
    this.#own = me;
    this.#follower = follower;
    this.#socket = new ReconnectingSocket({
      path: () => `${tournamentPath(id)}/live`,
      frame: (frame) => this.#receive(frame),
      connection: follower.connection,
    });
    this.#socket.connect();
  }

  /**
   * @param {Partial<TournamentFeed["wanted"]>} wanted
   * @returns {Promise<void>} once it is shown
   */
  want(wanted) {
    Object.assign(this.wanted, wanted);
    return new Promise((resolve) => {
      this.#awaiting.push(resolve);
      this.#refresh();
    });
  }

  /** @param {Tournament} answer to the reader's own entry or withdrawal */
  noteOwn({ me }) {
    this.#own = me;
    this.#refresh();
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.type === "tournament") {
      this.#overview = frame;
      this.#refresh();
    } else if (frame.type === "refused" && ["forbidden", "not_found"].includes(frame.code)) {
      this.#socket.close();
      this.#follower.refused(frame.code);
    }
  }

  async #assemble() {
    if (!this.#overview) return;
    const awaiting = this.#awaiting.splice(0);
    const overview = this.#overview;
    const { tournament } = overview;
    const round = this.wanted.round ?? (isArenaInPlay(tournament) ? 0 : tournament.round);
    this.#asked = false;
    try {
      const [standings, pairings, corrections] = await Promise.all([
        this.#standings(overview),
        this.#pairings(overview, round),
        this.#corrections(overview),
      ]);
      const own = await this.#ownLine(tournament, standings);
      this.#follower.changed({ tournament, standings, own, round, pairings, corrections });
    } catch (error) {
      this.#follower.refused(asRefusal(error).code);
    }
    for (const resolve of awaiting) resolve();
    if (this.#asked && !awaiting.length) await pause(REST_MS);
  }

  /**
   * @template Answer
   * @param {() => Promise<Answer>} request
   */
  #ask(request) {
    this.#asked = true;
    return withRetries(request);
  }

  /** @param {Overview} overview */
  async #standings({ standings: { players, next } }) {
    // A player who changes rank between two pages would be in both.
    const found = new Map(players.map((player) => [player.id, player]));
    while (next !== null && found.size < this.wanted.standings) {
      const after = next;
      const page = await this.#ask(() => tournaments.standings(this.#id, after));
      for (const player of page.players) found.set(player.id, player);
      next = page.next;
    }
    return [...found.values()];
  }

  /** @param {Overview} overview */
  async #corrections({ corrections: { corrections, next } }) {
    while (next !== null && corrections.length < this.wanted.corrections) {
      const after = next;
      const page = await this.#ask(() => tournaments.corrections(this.#id, after));
      corrections = [...corrections, ...page.corrections];
      next = page.next;
    }
    return corrections;
  }

  /**
   * @param {Overview} overview
   * @param {number} round
   * @returns {Promise<Pairing[]>}
   */
  async #pairings({ tournament, pairings }, round) {
    const isCurrent = round === tournament.round;
    const isWhole = tournament.format !== "arena" && pairings.length < OVERVIEW_LINES;
    if (!round || (isCurrent && isWhole)) return pairings;
    // Only a correction changes an earlier round.
    const key = isCurrent ? `version ${tournament.version}` : `${round} after ${tournament.corrections}`;
    if (this.#fetchedRound?.key !== key) {
      const { pairings, bye, bye_name } = await this.#ask(() => tournaments.round(this.#id, round));
      const unplayed = { number: 0, round, first: null, game: null };
      if (bye) pairings.push({ ...unplayed, players: [bye], names: [bye_name], outcome: { type: "bye" } });
      this.#fetchedRound = { key, pairings };
    }
    return this.#fetchedRound.pairings;
  }

  /**
   * @param {Tournament} tournament
   * @param {Standing[]} standings
   */
  async #ownLine({ players }, standings) {
    const listed = standings.find(({ id }) => id === this.reader);
    if (listed || standings.length >= players) this.#own = listed ?? null;
    else if (this.#own) this.#own = (await this.#ask(() => tournaments.view(this.#id))).me;
    return this.#own;
  }
}

/** @param {Tournament} tournament */
function isArenaInPlay({ format, status }) {
  return format === "arena" && status === "playing";
}
