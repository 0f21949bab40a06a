import { api, asRefusal } from "../net/api.js";
import { throttled, withRetries } from "../net/retry.js";
import { Chat } from "../panels/chat.js";
import { Rematch } from "../panels/rematch.js";

/** @import { Game } from "../model/game.js" */

const GAP_MS = 400;

/** What goes on around a game, outside its log: who is connected, the chat and the rematch. */
export class Presence {
  /** @type {boolean[]} by seat */
  connected = [];
  /** Ask the server again. */
  refresh = throttled(() => this.#fetch().catch((error) => void asRefusal(error)), GAP_MS);
  /** @type {{ game: Game, seat: number | null } | null} */
  #reader = null;
  /** @type {Chat | undefined} */
  #chat;
  #rematch;
  #onPresence;

  /**
   * @param {string} id the game's
   * @param {() => void} onPresence called when `connected` changes
   */
  constructor(id, onPresence) {
    this.#rematch = new Rematch(id);
    this.#onPresence = onPresence;
  }

  /**
   * @param {Game} game
   * @param {number | null} seat the reader's
   */
  know(game, seat) {
    const before = this.#reader;
    this.#reader = { game, seat };
    if (before?.seat !== seat || before.game.players.length !== game.players.length) this.refresh();
  }

  async #fetch() {
    if (!this.#reader) return;
    const id = this.#reader.game.setup.game;
    const { connected, chat, rematch } = await withRetries(() => api.tableState(id));
    const { game, seat } = this.#reader;
    if (`${connected}` !== `${this.connected}`) {
      this.connected = connected;
      this.#onPresence();
    }
    if (seat === null) return;
    if (game.players.some(({ bot }, other) => other !== seat && !bot)) {
      this.#chat ??= new Chat(id);
      this.#chat.show(game, seat, chat);
    }
    if (rematch) await this.#rematch.follow(rematch, game.players[seat].id);
  }
}
