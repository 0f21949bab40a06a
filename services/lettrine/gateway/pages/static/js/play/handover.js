import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { guests } from "../net/guests.js";
import { keepEvidence } from "../storage/evidence.js";
import { nameOf, tellRack } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Turn } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/** The button comes where Play was, so the second half of a double tap must not press it. */
const GUARD_MS = 600;

/**
 * Players who pass one device round. The page follows the game as a spectator, and asks for a rack
 * only when its player is on turn and says that they hold the device.
 */
export class Handover {
  #id;
  #tokens;
  /** @type {Game | null} as a spectator knows it */
  #game = null;
  /** @type {Game | null} as it was known by whoever last asked for their rack */
  #held = null;

  /**
   * @param {string} id the game's
   * @param {string[]} tokens by seat
   * @param {(game: Game) => void} onShown called once a rack can be shown
   */
  constructor(id, tokens, onShown) {
    this.#id = id;
    this.#tokens = tokens;
    onPress("show-rack", async () => {
      const seat = this.#game?.toMove ?? null;
      if (seat === null) return;
      const held = await guests.game(tokens[seat], id);
      if (held.toMove !== seat || !this.#game) return;
      this.#held = held;
      onShown(this.#game);
      announce(tellRack([...held.rack]));
    });
  }

  /**
   * @param {Game} game as a spectator knows it
   * @returns {[Game, number | null]} the game as it may be shown now, and the seat of whoever is looking
   */
  sight(game) {
    this.#game = game;
    // Between turns nobody is looking, yet the last hash must still be noted.
    keepEvidence(game, 0);
    const held = this.#held;
    if (game.toMove === null) return [game, null];
    if (held?.turn === game.turn && held.toMove === game.toMove) {
      return [{ ...game, rack: held.rack, racks: held.racks }, game.toMove];
    }
    this.#callNext(nameOf(game, game.toMove));
    return [game, null];
  }

  /**
   * @param {Turn} turn of whoever is looking
   * @param {number} number the game's count of turns
   */
  send(turn, number) {
    return guests.take(this.#tokens[this.#held?.toMove ?? 0], this.#id, turn, number);
  }

  /** @param {string} name */
  #callNext(name) {
    const button = byId("show-rack", HTMLButtonElement);
    byId("pass-to").textContent = t("Pass the device to {name}.", { name });
    button.disabled = true;
    setTimeout(() => {
      button.disabled = false;
      button.focus();
    }, GUARD_MS);
  }
}
