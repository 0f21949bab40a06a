import { randomToken } from "../net/random.js";
import { remember, remembered } from "../storage/games.js";

/** @import { Tile } from "../model/events.js" */
/** @import { EventSocket } from "../net/event_socket.js" */
/** @import { OwnAnswer, Room, SentAnswer } from "./room.js" */

/** Sends a player's answers in order, and keeps the last one across a reload until it is acknowledged. */
export class AnswerSender {
  /** @type {SentAnswer | null} the latest answer, while it waits for its reply */
  pending = null;
  /** @type {Promise<unknown>} */
  #earlier = Promise.resolve();
  #room;
  #socket;

  /**
   * @param {string} room its id
   * @param {EventSocket} socket
   */
  constructor(room, socket) {
    this.#room = room;
    this.#socket = socket;
  }

  /**
   * @param {Room} room
   * @returns {SentAnswer | null} what an earlier page sent for this round, and may not have delivered
   */
  undelivered(room) {
    const saved = remembered(this.#room).unacknowledged;
    return saved?.round === room.round && saved.id !== room.answer?.id ? saved : null;
  }

  /**
   * @param {{ id?: string, round: number, tiles: Tile[], final: boolean }} answer
   * @returns {Promise<OwnAnswer>}
   */
  async send({ id = randomToken(), ...fields }) {
    const answer = { id, ...fields };
    this.#keep(answer);
    const reply = this.#earlier.then(() => this.#socket.send(fields, id));
    this.#earlier = reply.catch(() => {});
    try {
      return { ...answer, score: (await reply).score ?? null };
    } finally {
      if (this.pending === answer) this.#keep(null);
    }
  }

  /** @param {SentAnswer | null} answer */
  #keep(answer) {
    this.pending = answer;
    remember(this.#room, { unacknowledged: answer });
  }
}
