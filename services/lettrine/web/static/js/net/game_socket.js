import { gamePath, Refusal } from "./api.js";
import { randomToken } from "./random.js";
import { backoffMs } from "./retry.js";

/** @import { GameEvent, Turn } from "../model/events.js" */

/**
 * @typedef {object} Listener
 * @property {(event: GameEvent) => void} event each event once, in order
 * @property {(connected: boolean) => void} connection
 * @property {() => void} nudge something has changed around the game
 * @property {() => void} resync what came so far is void, and the next `connect` starts from the first event
 * @property {() => void} missing there is no such game
 */

/** A socket that is silent for this long when it owes an answer is taken for dead. */
const TIMEOUT_MS = 10_000;
/** A socket that lasted this long was a success, so the next failure is retried at once. */
const STEADY_MS = 5000;

/** A game's socket. It reconnects where it left off, and sends a turn until it is answered. */
export class GameSocket {
  #id;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ version: number, hash: string } | null} */
  #last = null;
  /** @type {{ id: string, frame: string, resolve: () => void, reject: (refusal: Refusal) => void } | null} */
  #pending = null;
  #failures = 0;
  /** The one thing that is due: a new socket, a resend, or giving up on a silent socket. */
  #timer = 0;

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
    // A change of network, or a phone's sleep, can leave a socket that looks open and is not.
    const refresh = () => this.#socket && !document.hidden && this.connect();
    addEventListener("online", refresh);
    addEventListener("offline", refresh);
    document.addEventListener("visibilitychange", refresh);
  }

  /** Open a new socket, as whoever is signed in now. */
  connect() {
    this.#hangUp();
    const from = this.#last ? `after=${this.#last.version}&hash=${this.#last.hash}` : "after=0";
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}/api/v1${gamePath(this.#id)}/live?${from}&nudges=1`);
    const since = performance.now();
    this.#socket = socket;
    this.#schedule(() => this.#lost(), TIMEOUT_MS);
    socket.onopen = () => {
      clearTimeout(this.#timer);
      this.#listener.connection(true);
      this.#flush();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => {
      if (performance.now() - since > STEADY_MS) this.#failures = 0;
      this.#lost();
    };
  }

  /** Stop until the next `connect`. */
  close() {
    this.#hangUp();
    this.#socket = null;
    clearTimeout(this.#timer);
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
    if (!this.#pending || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(this.#pending.frame);
    this.#schedule(() => this.#lost(), TIMEOUT_MS);
  }

  /** @param {any} frame */
  #receive(frame) {
    if ("version" in frame) {
      this.#last = frame;
      this.#listener.event(frame);
    } else if (frame.type === "nudge") {
      this.#listener.nudge();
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
      this.#schedule(() => this.#flush(), backoffMs(this.#failures++));
    } else if (frame.id === this.#pending?.id) {
      this.#settle()?.reject(new Refusal(frame));
    }
  }

  #settle() {
    const pending = this.#pending;
    this.#pending = null;
    clearTimeout(this.#timer);
    return pending;
  }

  #lost() {
    this.#hangUp();
    this.#listener.connection(false);
    this.#schedule(() => this.connect(), backoffMs(this.#failures++));
  }

  #hangUp() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
  }

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  #schedule(action, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
