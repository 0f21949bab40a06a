import { PREFIX } from "./api.js";
import { backoffMs } from "./retry.js";

/**
 * @typedef {object} SocketHandlers
 * @property {() => string} path under the API's prefix; asked at each connection
 * @property {(frame: any) => void} frame
 * @property {(connected: boolean) => void} connection
 */

/** A socket that is silent for this long when it owes an answer is taken for dead. */
const TIMEOUT_MS = 10_000;
/** A socket that lasted this long was a success, so the next failure is retried at once. */
const STEADY_MS = 5000;

/** A WebSocket of JSON frames that reconnects, with backoff, until it is closed. */
export class ReconnectingSocket {
  #handlers;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** The one thing that is due: a new socket, a retry, or giving up on a silent socket. */
  #timer = 0;

  /** @param {SocketHandlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    // A change of network, or a phone's sleep, can leave a socket that looks open and is not.
    const refresh = () => this.#socket && !document.hidden && this.connect();
    addEventListener("online", refresh);
    addEventListener("offline", refresh);
    document.addEventListener("visibilitychange", refresh);
  }

  /** Open a new socket, as whoever is signed in now. */
  connect() {
    this.#hangUp();
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + PREFIX + this.#handlers.path());
    const since = performance.now();
    this.#socket = socket;
    this.#schedule(() => this.#lost(), TIMEOUT_MS);
    socket.onopen = () => {
      this.answered();
      this.#handlers.connection(true);
    };
    socket.onmessage = ({ data }) => this.#handlers.frame(JSON.parse(data));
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
   * Send a frame if the socket is open, and reconnect unless `answered` or `retry` is called in time.
   * @param {string} frame
   */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(frame);
    this.#schedule(() => this.#lost(), TIMEOUT_MS);
  }

  answered() {
    clearTimeout(this.#timer);
  }

  /** @param {() => void} action to take after a wait that grows with each failure */
  retry(action) {
    this.#schedule(action, backoffMs(this.#failures++));
  }

  #lost() {
    this.#hangUp();
    this.#handlers.connection(false);
    this.retry(() => this.connect());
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
