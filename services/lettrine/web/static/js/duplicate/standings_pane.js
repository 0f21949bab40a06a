import { byId, element } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { throttled, withRetries } from "../net/retry.js";
import { rooms } from "../net/rooms.js";
import { nameplate } from "../panels/nameplate.js";
import { describePlayerCount } from "../text/rounds.js";
import { t } from "../text/translate.js";
import { standingsTable } from "./tables.js";

/** @import { Room, Standing } from "./room.js" */

/** While a large room fills, each of its players asks who is in no more often than this. */
const REFRESH_GAP_MS = 2000;

/** Who is in a room, and later their standings. They are fetched only while the reader looks at them. */
export class StandingsPane {
  /** @type {Standing[]} */
  #players = [];
  /** @type {number | null} */
  #next = null;
  /** What the room was like at the last fetch. */
  #fetchedAt = "";
  /** @type {string | undefined} */
  #me;
  #room;
  #fetch = () => attempt(byId("more-standings", HTMLButtonElement), () => this.#load(null));
  #refreshNames = throttled(this.#fetch, REFRESH_GAP_MS);

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    onPress("more-standings", () => this.#load(this.#next));
    onPress("print", async () => {
      await this.#load(null);
      while (this.#next) await this.#load(this.#next);
      print();
    });
  }

  /**
   * @param {Room} room
   * @param {string | undefined} me
   * @param {boolean} wanted
   */
  show(room, me, wanted) {
    const waiting = room.status === "waiting";
    this.#room = room;
    this.#me = me;
    byId("standings-title").textContent = waiting ? describePlayerCount(room.players) : t("Standings");
    const state = `${room.status} ${room.rounds_closed} ${room.joined} ${waiting ? room.players : ""}`;
    if (!wanted || state === this.#fetchedAt) return;
    this.#fetchedAt = state;
    // Newcomers go last, so once there is a second page the first no longer changes.
    if (!waiting) this.#load(null).catch(() => this.#fetch());
    else if (!this.#next) this.#refreshNames();
  }

  /** @param {number | null} after */
  async #load(after) {
    const asked = this.#room.rounds_closed;
    const { players, next } = await withRetries(() => rooms.standings(this.#room.id, after));
    if (asked !== this.#room.rounds_closed) return;
    this.#players = after ? [...this.#players, ...players] : players;
    this.#next = next;
    byId("more-standings").hidden = !next;
    byId("standings").replaceChildren(this.#content());
  }

  #content() {
    if (!this.#players.length) return element("p", { class: "hint" }, t("Nobody has joined yet."));
    return this.#room.rounds_closed
      ? standingsTable(this.#players, this.#me)
      : nameList(this.#players, this.#me);
  }
}

/**
 * @param {Standing[]} players
 * @param {string} [me]
 */
export function nameList(players, me) {
  const items = players.map((player) =>
    element("li", { "aria-current": `${player.id === me}` }, nameplate(player)),
  );
  return element("ol", { class: "name-list" }, ...items);
}
