import { evolveRoom } from "../duplicate/room.js";
import { api, asRefusal } from "./api.js";
import { EventSocket } from "./event_socket.js";
import { withRetries } from "./retry.js";
import { roomPath, rooms } from "./rooms.js";
import { noteServerTime, setServerTime } from "./time.js";

/** @import { Room, RoomEvent } from "../duplicate/room.js" */
/** @import { Me } from "./api.js" */

/**
 * @typedef {object} RoomFollower
 * @property {(me: Me | null) => void} [identified] comes before any room
 * @property {(room: Room) => boolean} wantsCounts whether to hear of joins and answers after the start
 * @property {(room: Room, newEvent: RoomEvent | null) => void} changed
 * @property {(connected: boolean) => void} connection
 * @property {(reason: "missing" | "members-only" | "secret") => void} unreadable
 */

/** Follows a room. Its socket brings the past rounds too, so nothing is fetched after the view. */
export class RoomFeed {
  /** @type {Room | undefined} */
  #room;
  /** Until the socket has reached the view's version, the results are incomplete. */
  #caughtUp = false;
  #id;
  #follower;

  /**
   * @param {string} id
   * @param {RoomFollower} follower
   */
  constructor(id, follower) {
    this.#id = id;
    this.#follower = follower;
    const counts = () => (this.#room && follower.wantsCounts(this.#room) ? "always" : "waiting");
    this.socket = new EventSocket(() => `${roomPath(id)}/live?counts=${counts()}`, {
      event: (event) => this.#apply(event),
      other: ({ type, round, players, answered }) => {
        if (type === "counts") this.amend(round === this.#room?.round ? { players, answered } : { players });
      },
      resync: () => this.#start(),
      connection: follower.connection,
      missing: () => follower.unreadable("missing"),
    });
    this.#start();
  }

  /** @param {Partial<Room>} changes that no event brings, such as a join or an answer */
  amend(changes) {
    if (!this.#room) return;
    this.#room = { ...this.#room, ...changes };
    if (this.#caughtUp) this.#follower.changed(this.#room, null);
  }

  /** @param {RoomEvent} event */
  #apply(event) {
    if (!this.#room) return;
    const known = this.#room.version;
    this.#room = evolveRoom(this.#room, event);
    noteServerTime(event.at);
    if (event.version < known) return;
    this.#caughtUp = true;
    this.#follower.changed(this.#room, event.version > known ? event : null);
    if (this.#room.status === "finished") this.socket.close();
  }

  async #start() {
    const follower = this.#follower;
    this.#caughtUp = false;
    try {
      const [me, view] = await withRetries(
        () => Promise.all([follower.identified ? api.me() : null, this.#timedView()]),
        () => follower.connection(false),
      );
      if (view.secret) return follower.unreadable("secret");
      this.#room = { ...view, results: [] };
      follower.identified?.(me);
      this.socket.connect();
    } catch (error) {
      follower.unreadable(asRefusal(error).code === "forbidden" ? "members-only" : "missing");
    }
  }

  async #timedView() {
    const view = await rooms.view(this.#id);
    setServerTime(view.now);
    return view;
  }
}
