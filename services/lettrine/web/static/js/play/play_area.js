import { positionOf } from "../board/position.js";
import { Zoom } from "../board/zoom.js";
import { announce } from "../dom/announce.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { awaitsAcceptance, challengeable } from "../model/challenges.js";
import { lastMove } from "../model/game.js";
import { Hand } from "../model/hand.js";
import { preview } from "../model/preview.js";
import { sameSquare } from "../model/squares.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { showStatus } from "../panels/status.js";
import { remember, remembered } from "../storage/games.js";
import { t, tn } from "../text/translate.js";
import { ComposingArea } from "./composing_area.js";
import { askSwap } from "./prompts.js";

/** @import { GameEvent, Turn } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/** The board, the rack and the buttons: where a player makes turns, and a spectator watches. */
export class PlayArea extends ComposingArea {
  /** @type {number | null} the reader's */
  seat = null;
  /** Whether all the players are at this device. */
  shared = false;
  /** From sending a turn until its refusal or its event: an acknowledgement can come before the event. */
  #sending = false;
  #zoom = new Zoom(() => this.focusBoard());
  #send;
  #proposeWord;

  /**
   * @param {Game} game
   * @param {(turn: Turn, number: number) => Promise<unknown>} send
   * @param {(word: string) => Promise<unknown>} proposeWord
   */
  constructor(game, send, proposeWord) {
    super(game.setup);
    this.game = game;
    this.#send = send;
    this.#proposeWord = proposeWord;
    byId("swap").onclick = () => this.swap();
    byId("hint").onclick = async () => (await import("./hints.js")).offerHints(this);
    byId("claim").onclick = async () => (await showDialog("claim-dialog")) && this.#claim();
    byId("skip").onclick = async () => (await showDialog("skip-dialog")) && this.#take({ type: "skip" });
    byId("challenge").onclick = () => this.challenge();
    byId("challenge").hidden = !game.setup.rules.challenge;
    byId("accept-move").onclick = () => this.#take({ type: "skip" });
    byId("resign").onclick = async () =>
      (await showDialog("resign-dialog")) === "yes" && this.#take({ type: "resign" });
  }

  /** Whether the reader is in a game that is on. */
  get playing() {
    return this.game.status === "playing" && this.seat !== null && !this.game.players[this.seat].left;
  }

  /** Whether tiles can be moved, which they can on anyone's turn. */
  get free() {
    return this.playing && !this.#sending;
  }

  get #onTurn() {
    return this.free && this.game.toMove === this.seat;
  }

  /**
   * @param {Game} game
   * @param {number | null} seat the reader's
   * @param {GameEvent | null} newEvent
   */
  show(game, seat, newEvent) {
    if (seat !== this.seat) {
      this.composer.hand = new Hand(seat === null ? [] : remembered(game.setup.game).hands?.[seat]);
    }
    this.game = game;
    this.seat = seat;
    this.message = null;
    const last = game.history.at(-1);
    const own = last === newEvent && last.seat === seat;
    if (own || !newEvent || !this.playing) this.#sending = false;
    if (!this.playing) this.composer.recall();
    this.composer.follow(this.playing ? game.rack : "", game.board, own && last.type === "moved");
    // Another's move may be anywhere on the board.
    if (newEvent?.type === "moved" || !this.composer.hand.move.length) this.#zoom.reset();
    this.draw();
  }

  /** @type {ComposingArea["arrange"]} */
  async arrange(change) {
    const before = this.composer.hand.move;
    await super.arrange(change);
    const after = this.composer.hand.move;
    const laid = after.filter((tile) => !before.some((old) => sameSquare(old, tile)));
    // A whole move that comes at once, such as a hint, is to be seen whole.
    if (laid.length === 1) this.#zoom.follow(laid[0]);
    else if (laid.length || !after.length) this.#zoom.reset();
  }

  play() {
    if (this.#onTurn && awaitsAcceptance(this.game)) this.say(t("Last move: accept or challenge"), true);
    else if (this.#onTurn) this.#take({ type: "move", tiles: this.composer.hand.move });
    else if (this.free) this.refuse(new Refusal({ code: "not_your_turn" }));
  }

  async swap() {
    if (!this.#onTurn || !this.game.bag) return;
    const faces = this.composer.hand.tiles.map(({ face }) => face);
    const tiles = await askSwap(faces, this.game.setup.tiles.values);
    if (tiles) this.#take({ type: "swap", tiles });
  }

  async challenge() {
    if (!this.free) return;
    if (!this.#onTurn || !challengeable(this.game).length)
      return this.refuse(new Refusal({ code: "nothing_to_challenge" }));
    const { game } = this;
    const words = await (await import("./challenge_prompt.js")).askChallenge(game);
    // The same player may have moved on in another tab meanwhile.
    if (words.length && game.turn === this.game.turn) this.#take({ type: "challenge", words });
  }

  /** @param {Refusal} refusal */
  refuse(refusal) {
    super.refuse(refusal);
    const { rated, origin } = this.game.setup;
    if (refusal.code === "invalid_words" && !rated && origin !== "tournament")
      this.#offerToAsk(refusal.words);
  }

  /** @param {string[]} words refused, which could become house words */
  #offerToAsk(words) {
    const others = this.game.players.some(({ bot, left }, seat) => seat !== this.seat && !bot && !left);
    const label =
      others && !this.shared
        ? tn("Ask the others to accept it", "Ask the others to accept them", words.length)
        : tn("Accept it for this game", "Accept them for this game", words.length);
    const button = element("button", { type: "button", class: "link", id: "ask-word" }, label);
    button.onclick = async () => {
      this.focusBoard();
      this.message = null;
      this.draw();
      try {
        for (const word of new Set(words)) await this.#proposeWord(word);
      } catch (error) {
        const refusal = asRefusal(error);
        if (refusal.code === "forbidden" && !refusal.about.muted_until)
          this.say(t("You can ask for no more words in this game."), true);
        else this.refuse(refusal);
      }
    };
    if (this.message) this.message.button = button;
    announce(t("Plus key: {action}.", { action: label }));
    this.draw();
  }

  #claim() {
    api.claim(this.game.setup.game).catch((error) => this.refuse(asRefusal(error)));
  }

  /** @param {Turn} turn */
  async #take(turn) {
    if (!this.free) return;
    this.#sending = true;
    this.message = null;
    this.focusBoard();
    this.draw();
    try {
      await this.#send(turn, this.game.turn);
    } catch (error) {
      this.#sending = false;
      this.refuse(asRefusal(error));
    }
  }

  draw() {
    const { game } = this;
    const { hand, cursor } = this.composer;
    const { board: premiums, tiles, rules } = game.setup;
    const score = preview(game.board, hand.move, {
      premiums,
      values: tiles.values,
      bonuses: { 7: rules.seven_tile_bonus },
    });

    this.board.show(
      positionOf(game, lastMove(game)?.tiles ?? [], { tiles: hand.move, cursor, preview: score }),
    );
    this.drawRack();
    showStatus(byId("status"), game, {
      seat: this.seat,
      message: this.message,
      preview: score,
      sending: this.#sending,
    });
    byId("points").textContent = score ? `${score.total}` : "";
    const mustAnswer = awaitsAcceptance(game) && game.toMove === this.seat;
    byId("accept-move").hidden = !mustAnswer;
    const enabled = {
      play: this.#onTurn && hand.move.length > 0,
      swap: this.#onTurn && game.bag > 0,
      skip: this.#onTurn && !mustAnswer,
      challenge: this.#onTurn && challengeable(game).length > 0,
      "accept-move": this.#onTurn,
      hint: this.#onTurn,
      recall: this.free && hand.move.length > 0,
      shuffle: this.free,
      resign: this.free,
    };
    for (const [id, on] of Object.entries(enabled)) byId(id, HTMLButtonElement).disabled = !on;
    this.#keepHand();
    return score;
  }

  #keepHand() {
    if (!this.playing || this.seat === null) return;
    const id = this.game.setup.game;
    remember(id, { hands: { ...remembered(id).hands, [this.seat]: this.composer.hand.tiles } });
  }
}
