import { Board } from "../board/board.js";
import { layoutOf, positionOf } from "../board/position.js";
import { Rack } from "../board/rack.js";
import { lookOf } from "../board/tile.js";
import { announce } from "../dom/announce.js";
import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { Hand } from "../model/hand.js";
import { preview } from "../model/preview.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { showStatus } from "../panels/status.js";
import { remember, remembered } from "../storage/games.js";
import { describeTileChanges } from "../text/arranging.js";
import { describeRack, formatScoreBreakdown, points, tileName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { Composer } from "./composer.js";
import { askLetter, askSwap } from "./prompts.js";

/** @import { GameEvent, Turn } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */
/** @import { StatusMessage } from "../panels/status.js" */
/** @import { PlacementError } from "./composer.js" */

/** The board, the rack and the buttons: where a player makes turns, and a spectator watches. */
export class PlayArea {
  composer = new Composer(askLetter);
  rack = new Rack(byId("rack"));
  /** @type {number | null} the reader's */
  seat = null;
  /** @type {StatusMessage | null} */
  #message = null;
  /** From sending a turn until its refusal or its event: an acknowledgement can come before the event. */
  #sending = false;
  #send;

  /**
   * @param {Game} game
   * @param {(turn: Turn, number: number) => Promise<void>} send
   */
  constructor(game, send) {
    this.game = game;
    this.#send = send;
    this.board = new Board(byId("board"), layoutOf(game.setup));

    const { board, rack, composer } = this;
    board.onPress = (square) => this.arrange(() => composer.pressSquare(square));
    board.onWalk = (square) => this.arrange(() => composer.point(square));
    rack.onShift = (from, to) => this.arrange(() => composer.hand.reorder(composer.hand.tiles[from], to));
    rack.onPress = (slot) => this.arrange(() => composer.pressTile(composer.hand.tiles[slot]));
    byId("play").onclick = () => this.play();
    byId("swap").onclick = () => this.swap();
    byId("hint").onclick = async () => (await import("./hints.js")).offerHints(this);
    byId("claim").onclick = async () => (await showDialog("claim-dialog")) && this.#claim();
    byId("shuffle").onclick = () => this.shuffle();
    byId("recall").onclick = () => {
      this.#focusBoard();
      this.arrange(() => composer.recall());
    };
    byId("skip").onclick = async () => (await showDialog("skip-dialog")) && this.#take({ type: "skip" });
    byId("resign").onclick = async () =>
      (await showDialog("resign-dialog")) && this.#take({ type: "resign" });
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
    this.#message = null;
    const own =
      newEvent !== null && newEvent.type !== "clock_credited" && "seat" in newEvent && newEvent.seat === seat;
    if (own || !newEvent || !this.playing) this.#sending = false;
    if (!this.playing) this.composer.recall();
    this.composer.follow(this.playing ? game.rack : "", game.board, own && newEvent.type === "moved");
    this.#draw();
  }

  /**
   * Change the move in the making, if the tiles are free, and show the outcome.
   * @param {() => PlacementError | null | void | Promise<void>} change
   */
  async arrange(change) {
    if (!this.free) return;
    const arrangement = () => ({ tiles: this.composer.hand.move, cursor: this.composer.cursor });
    const before = arrangement();
    this.#message = null;
    const error = await change();
    if (error) return this.#refuse(new Refusal({ code: error }));
    const score = this.#draw();
    const description = describeTileChanges(before, arrangement(), this.game.setup.language);
    if (description) announce(description);
    if (score && JSON.stringify(before.tiles) !== JSON.stringify(this.composer.hand.move)) {
      announce(`${formatScoreBreakdown(score)} = ${points(score.total)}`);
    }
  }

  shuffle() {
    this.arrange(() => {
      this.composer.hand.shuffle();
      announce(this.describeRack());
    });
  }

  describeRack() {
    return describeRack(this.composer.hand.idle.map(({ face }) => face));
  }

  play() {
    if (this.#onTurn) this.#take({ type: "move", tiles: this.composer.hand.move });
    else if (this.free) this.#refuse(new Refusal({ code: "not_your_turn" }));
  }

  async swap() {
    if (!this.#onTurn || !this.game.bag) return;
    const faces = this.composer.hand.tiles.map(({ face }) => face);
    const tiles = await askSwap(faces, this.game.setup.tiles.values);
    if (tiles) this.#take({ type: "swap", tiles });
  }

  /**
   * Show and speak a text until the player's next action.
   * @param {string} text
   * @param {boolean} [refusal]
   */
  say(text, refusal = false) {
    this.#message = { text, refusal };
    announce(text);
    this.#draw();
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    this.say(explain(refusal), true);
  }

  /** A button that is about to be disabled would take the focus with it. */
  #focusBoard() {
    this.board.focus(this.board.focused);
  }

  #claim() {
    api.claim(this.game.setup.game).catch((error) => this.#refuse(asRefusal(error)));
  }

  /** @param {Turn} turn */
  async #take(turn) {
    if (!this.free) return;
    this.#sending = true;
    this.#message = null;
    this.#focusBoard();
    this.#draw();
    try {
      await this.#send(turn, this.game.turn);
    } catch (error) {
      this.#sending = false;
      this.#refuse(asRefusal(error));
    }
  }

  /** @returns the score of the tiles being tried, if they make a move */
  #draw() {
    const { game } = this;
    const { hand, cursor, selected } = this.composer;
    const { board: premiums, tiles, rules } = game.setup;
    const score = preview(game.board, hand.move, {
      premiums,
      values: tiles.values,
      sevenTileBonus: rules.seven_tile_bonus,
    });

    this.board.show(positionOf(game, { tiles: hand.move, cursor, preview: score }));
    this.rack.show(
      hand.tiles.map((tile) => ({
        tile: tile.trial ? null : lookOf(tile.face, tiles.values),
        label: `${tileName(tile.face)}, ${tile.trial ? t("on the board") : points(tiles.values[tile.face])}`,
        selected: tile === selected,
      })),
    );
    showStatus(byId("status"), game, {
      seat: this.seat,
      message: this.#message,
      preview: score,
      sending: this.#sending,
    });
    byId("points").textContent = score ? `${score.total}` : "";
    const enabled = {
      play: this.#onTurn && hand.move.length > 0,
      swap: this.#onTurn && game.bag > 0,
      skip: this.#onTurn,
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
