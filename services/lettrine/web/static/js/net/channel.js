import { withTiles } from "../model/squares.js";
import { api } from "./api.js";
import { ReconnectingSocket } from "./socket.js";

/** @import { View } from "../model/events.js" */
/** @import { Ticket } from "./queue.js" */

/** The signed-in player's games, invitations and ticket, as the server pushes them. */
class PlayerChannel {
  /** The player's id. */
  me = "";
  /** Whether the whole list has come at least once. */
  loaded = false;
  /** Whether the socket is lost, and being opened again. */
  down = false;
  /**
   * By id. Those that end stay until the next whole list, so that a late frame cannot bring one back.
   * @type {Map<string, View>}
   */
  games = new Map();
  /**
   * The latest news of the queue, until it is taken. After "missed", only asking can tell.
   * @type {Ticket | "missed" | null}
   */
  ticket = null;
  /** @type {(() => void)[]} */
  #listeners = [];
  #socket = new ReconnectingSocket({
    path: () => "/me/live",
    frame: (frame) => this.#receive(frame),
    connection: (connected) => {
      this.down = !connected;
      this.#notify();
    },
  });

  /** @param {{ id: string } | null} player whoever is signed in; the same one twice opens one socket */
  open(player) {
    if (!player || player.id === this.me) return;
    this.me = player.id;
    this.#socket.connect();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {View} view from a frame or from a request, whichever is the later */
  update(view) {
    if (view.version < (this.games.get(view.id)?.version ?? 0)) return;
    this.games.set(view.id, view);
    this.#notify();
  }

  /**
   * Whether a game is an invitation or a rematch that waits for the player's answer.
   * @param {View} game
   */
  isOffer(game) {
    return !["match", "tournament"].includes(game.origin) && game.creator !== this.me && this.#awaitsMe(game);
  }

  /**
   * Whether a game is a tournament's, and waits for the player to join it.
   * @param {View} game
   */
  isCall(game) {
    return game.origin === "tournament" && this.#awaitsMe(game);
  }

  /**
   * Whether a game waits for the player's turn, or for them to join it.
   * @param {View} game
   */
  isDue(game) {
    return game.status === "playing"
      ? game.seat !== null && game.seat === game.to_move
      : this.#awaitsMe(game);
  }

  /** @param {View} game */
  #awaitsMe({ status, players }) {
    return status === "waiting" && players.some(({ id, joined }) => id === this.me && !joined);
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.type === "games") {
      if (this.loaded) this.#askWhoIsSignedIn();
      this.ticket = "missed";
      this.#replace(frame.games);
    } else if (frame.type === "queue") {
      this.ticket = frame;
      this.#notify();
    } else if (["game", "invitation", "round"].includes(frame.type)) {
      this.update(frame.view);
    } else if (frame.type === "turn") {
      const { version, at, to_move, tiles, scores } = frame;
      const game = this.games.get(frame.game);
      if (!game || version <= game.version) return;
      const players = game.players.map((player, seat) => ({ ...player, score: scores[seat] }));
      this.update({ ...game, version, at, to_move, board: withTiles(game.board, tiles), players });
    } else if (frame.type === "refused" && frame.code === "unauthenticated") {
      this.#socket.close();
      this.me = "";
      this.#replace([]);
    }
  }

  /** A socket that is opened again goes by the cookie, which another tab may have changed. */
  async #askWhoIsSignedIn() {
    const player = await api.me().catch(() => null);
    if (!player || player.id === this.me) return;
    this.me = player.id;
    this.#notify();
  }

  /** @param {View[]} games */
  #replace(games) {
    this.games = new Map(games.map((game) => [game.id, game]));
    this.loaded = true;
    this.#notify();
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }
}

export const channel = new PlayerChannel();
