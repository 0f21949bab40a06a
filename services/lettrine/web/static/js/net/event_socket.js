import { Refusal } from "./api.js";
import { randomToken } from "./random.js";
import { ReconnectingSocket } from "./socket.js";

/**
 * @typedef {object} Listener
 * @property {(event: any) => void} event each event once, in order
 * @property {(connected: boolean) => void} connection
 * @property {(frame: any) => void} other any frame that is neither an event nor a reply
 * @property {() => void} resync what came so far is void, and the next `connect` starts from the first event
 * @property {() => void} missing there is no such game or room
 */

/** The socket of a game or a room. It reconnects where it left off, and sends a frame until it is answered. */
export class EventSocket {
  #listener;
  #socket;
  /** @type {{ version: number, hash: string } | null} */
  #last = null;
  /** @type {{ id: string, frame: string, resolve: (ack: any) => void, reject: (refusal: Refusal) => void } | null} */
  #pending = null;

  /**
   * @param {() => string} address under the API's prefix, with a query
   * @param {Listener} listener
   */
  constructor(address, listener) {
    this.#listener = listener;
    this.#socket = new ReconnectingSocket({
      path: () => {
        const from = this.#last ? `after=${this.#last.version}&hash=${this.#last.hash}` : "after=0";
        return `${address()}&${from}`;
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
   * Send a turn or an answer; one at a time.
   * @param {object} fields
   * @param {string} [id] the same one, to repeat what may not have arrived
   * @returns {Promise<any>} settled by the server's reply, however many attempts that takes
   */
  send(fields, id = randomToken()) {
    return new Promise((resolve, reject) => {
      this.#pending = { id, frame: JSON.stringify({ ...fields, id }), resolve, reject };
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
    } else if (frame.type === "resync") {
      this.#last = null;
      this.close();
      this.#listener.resync();
    } else if (frame.type === "ack" && frame.id === this.#pending?.id) {
      this.#settle()?.resolve(frame);
    } else if (frame.type === "refused") {
      this.#refused(frame);
    } else {
      this.#listener.other(frame);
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
