import { gamePath, Refusal } from "./api.js";
import { randomToken } from "./random.js";
import { ReconnectingSocket } from "./socket.js";

/** @import { GameEvent, Turn } from "../model/events.js" */
/** @import { TableFrame } from "../model/table.js" */

/**
 * @typedef {object} Listener
 * @property {(event: GameEvent) => void} event each event once, in order
 * @property {(connected: boolean) => void} connection
 * @property {(frame: TableFrame) => void} table
 * @property {() => void} resync what came so far is void, and the next `connect` starts from the first event
 * @property {() => void} missing there is no such game
 */

/** A game's socket. It reconnects where it left off, and sends a turn until it is answered. */
export class GameSocket {
  #listener;
  #socket;
  /** @type {{ version: number, hash: string } | null} */
  #last = null;
  /** @type {{ id: string, frame: string, resolve: () => void, reject: (refusal: Refusal) => void } | null} */
  #pending = null;

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.#listener = listener;
    this.#socket = new ReconnectingSocket({
      path: () => {
        const from = this.#last ? `after=${this.#last.version}&hash=${this.#last.hash}` : "after=0";
        return `${gamePath(id)}/live?${from}&table=1`;
      },
      frame: (frame) => this.#receive(frame),
      connection: (connected) => {
        listener.connection(connected);
        if (connected) this.#flush();
      },
    });
  }

  /** Open a new socket, as whoever is signed in now. */
  connect() {
    this.#socket.connect();
  }

  /** Stop until the next `connect`. */
  close() {
    this.#socket.close();
  }

  /**
   * Take a turn; one at a time.
   * @param {Turn} turn
   * @param {number} number the game's count of turns
   * @returns {Promise<void>} settled by the server's answer, however many attempts that takes
   */
  send(turn, number) {
    return new Promise((resolve, reject) => {
      const id = randomToken();
      this.#pending = { id, frame: JSON.stringify({ ...turn, id, turn: number }), resolve, reject };
      this.#flush();
    });
  }

  #flush() {
    if (this.#pending) this.#socket.send(this.#pending.frame);
  }

  /** @param {any} frame */
  #receive(frame) {
    if ("version" in frame) {
      this.#last = frame;
      this.#listener.event(frame);
    } else if (["table", "presence", "chat", "rematch"].includes(frame.type)) {
      this.#listener.table(frame);
    } else if (frame.type === "resync") {
      this.#last = null;
      this.close();
      this.#listener.resync();
    } else if (frame.type === "ack" && frame.id === this.#pending?.id) {
      this.#settle()?.resolve();
    } else if (frame.type === "refused") {
      this.#refused(frame);
    }
  }

  /** @param {{ id: string | null, code: string }} frame */
  #refused(frame) {
    if (frame.id === null && frame.code === "not_found") {
      this.close();
      this.#listener.missing();
    } else if (frame.code === "unavailable") {
      this.#socket.retry(() => this.#flush());
    } else if (frame.id === this.#pending?.id) {
      this.#settle()?.reject(new Refusal(frame));
    }
  }

  #settle() {
    const pending = this.#pending;
    this.#pending = null;
    this.#socket.answered();
    return pending;
  }
}
