import { forgetAnnouncements } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { guests } from "../net/guests.js";
import { keepEvidence } from "../storage/evidence.js";
import { nameOf } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Turn } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/** The button comes where Play was, so the second half of a double tap must not press it. */
const GUARD_MS = 600;
/** A socket that has not brought a turn this long after it was accepted is taken for dead. */
const TIMEOUT_MS = 1500;

/**
 * Players who pass one device round. The page follows the game as a spectator, and asks for a rack
 * only when its player is on turn and says that they hold the device.
 */
export class Handover {
  #id;
  #tokens;
  #page;
  /** @type {Game | null} as a spectator knows it */
  #game = null;
  /** @type {Game | null} as it is known by the player whose rack is shown */
  #held = null;

  /**
   * @param {string} id the game's
   * @param {string[]} tokens by seat
   * @param {{ redraw: (game: Game) => void, reconnect: () => void }} page
   */
  constructor(id, tokens, page) {
    this.#id = id;
    this.#tokens = tokens;
    this.#page = page;
    onPress("show-rack", async () => {
      const seat = this.#game?.toMove ?? null;
      if (seat === null) return;
      this.#held = await guests.game(tokens[seat], id);
      if (this.#held.version !== this.#game?.version) page.reconnect();
      if (this.#game) page.redraw(this.#game);
    });
    byId("hide-rack").onclick = () => {
      this.#hide();
      if (this.#game) page.redraw(this.#game);
    };
  }

  /**
   * @param {Game} game as a spectator knows it
   * @returns {[Game, number | null]} the game as it may be shown now, and the seat of whoever is looking
   */
  visibleGame(game) {
    this.#game = game;
    // Between turns nobody is looking, yet the last hash must still be noted.
    keepEvidence(game, 0);
    // A challenge that costs no turn leaves the device in the same hands, and their rack as it was.
    if (this.#held?.turn === game.turn && this.#held.toMove === game.toMove)
      this.#held = { ...this.#held, version: game.version };
    if (this.#held && this.#held.version !== game.version) this.#hide();
    byId("hide-rack").hidden = !this.#held;
    if (this.#held) return [{ ...game, rack: this.#held.rack, racks: this.#held.racks }, game.toMove];
    if (game.toMove !== null) this.#callNext(nameOf(game, game.toMove));
    return [game, null];
  }

  /**
   * @param {Turn} turn of whoever is looking
   * @param {number} number the game's count of turns
   */
  async send(turn, number) {
    const held = this.#held;
    if (!held || held.toMove === null) return;
    await guests.take(this.#tokens[held.toMove], this.#id, turn, number);
    setTimeout(() => this.#game?.version === held.version && this.#page.reconnect(), TIMEOUT_MS);
  }

  async callOff() {
    for (const token of this.#stillPlaying) await guests.callOff(token, this.#id);
  }

  /** @param {string} word */
  async acceptWord(word) {
    for (const token of this.#stillPlaying) await guests.proposeWord(token, this.#id, word);
  }

  /** Those who share a device agree aloud, so one press speaks for them all. */
  get #stillPlaying() {
    return this.#tokens.filter((_, seat) => !this.#game?.players[seat].left);
  }

  #hide() {
    this.#held = null;
    forgetAnnouncements();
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
