import { Board } from "../board/board.js";
import { layoutOf, positionOf } from "../board/position.js";
import { Rack } from "../board/rack.js";
import { lookOf } from "../board/tile.js";
import { announce } from "../dom/announce.js";
import { ask } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { Hand } from "../model/hand.js";
import { preview } from "../model/preview.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { showStatus } from "../panels/status.js";
import { remember, remembered } from "../storage/games.js";
import { tellArranging } from "../text/arranging.js";
import { points, tellBreakdown, tellRack, tileName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { Composer } from "./composer.js";
import { askLetter, askSwap } from "./prompts.js";

/** @import { GameEvent, Turn } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Notice } from "../panels/status.js" */
/** @import { Obstacle } from "./composer.js" */

/** The board, the rack and the buttons: where a player makes turns, and a spectator watches. */
export class Table {
  composer = new Composer(askLetter);
  rack = new Rack(byId("rack"));
  /** @type {number | null} the reader's */
  seat = null;
  /** @type {Notice | null} */
  #notice = null;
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
    rack.onPress = (place) => this.arrange(() => composer.pressTile(composer.hand.tiles[place]));
    byId("play").onclick = () => this.play();
    byId("swap").onclick = () => this.swap();
    byId("hint").onclick = async () => (await import("./hints.js")).offerHints(this);
    byId("claim").onclick = async () => (await ask("claim-dialog")) && this.#claim();
    byId("shuffle").onclick = () => this.shuffle();
    byId("recall").onclick = () => {
      this.#focusBoard();
      this.arrange(() => composer.recall());
    };
    byId("skip").onclick = async () => (await ask("skip-dialog")) && this.#take({ type: "skip" });
    byId("resign").onclick = async () => (await ask("resign-dialog")) && this.#take({ type: "resign" });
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
   * @param {GameEvent | null} news
   */
  show(game, seat, news) {
    if (seat !== this.seat) {
      this.composer.hand = new Hand(seat === null ? [] : remembered(game.setup.game).hands?.[seat]);
    }
    this.game = game;
    this.seat = seat;
    this.#notice = null;
    const own = news !== null && news.type !== "clock_credited" && "seat" in news && news.seat === seat;
    if (own || !news || !this.playing) this.#sending = false;
    if (!this.playing) this.composer.recall();
    this.composer.follow(this.playing ? game.rack : "", game.board, own && news.type === "moved");
    this.#draw();
  }

  /**
   * Change the move in the making, if the tiles are free, and show the outcome.
   * @param {() => Obstacle | null | void | Promise<void>} change
   */
  async arrange(change) {
    if (!this.free) return;
    const arrangement = () => ({ tiles: this.composer.hand.move, cursor: this.composer.cursor });
    const before = arrangement();
    this.#notice = null;
    const obstacle = await change();
    if (obstacle) return this.#refuse(new Refusal({ code: obstacle }));
    const score = this.#draw();
    const told = tellArranging(before, arrangement(), this.game.setup.language);
    if (told) announce(told);
    if (score && JSON.stringify(before.tiles) !== JSON.stringify(this.composer.hand.move)) {
      announce(`${tellBreakdown(score)} = ${points(score.total)}`);
    }
  }

  shuffle() {
    this.arrange(() => {
      this.composer.hand.shuffle();
      announce(this.tellRack());
    });
  }

  tellRack() {
    return tellRack(this.composer.hand.idle.map(({ face }) => face));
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
    this.#notice = { text, refusal };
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
    this.#notice = null;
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
      notice: this.#notice,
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
