import { Board } from "../board/board.js";
import { layoutOf } from "../board/position.js";
import { Rack } from "../board/rack.js";
import { lookOf } from "../board/tile.js";
import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { letterAt } from "../model/squares.js";
import { Refusal } from "../net/api.js";
import { describeTileChanges } from "../text/arranging.js";
import { describeRack, formatScoreBreakdown, points, tileName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { Composer } from "./composer.js";
import { askLetter } from "./prompts.js";

/** @import { BoardSetup } from "../board/position.js" */
/** @import { Square } from "../model/events.js" */
/** @import { Preview } from "../model/preview.js" */
/** @import { StatusMessage } from "../panels/status.js" */
/** @import { PlacementError } from "./composer.js" */

/**
 * The board and the rack on which a move is made. A game, a room and a study each extend it, to say
 * when tiles are `free`, to `draw` their own state and to `play` the move.
 */
export class ComposingArea {
  composer = new Composer(askLetter);
  rack = new Rack(byId("rack"));
  /** @type {StatusMessage | null} */
  message = null;

  /**
   * @param {BoardSetup} setup
   * @param {Board} [board]
   */
  constructor(setup, board = new Board(byId("board"), layoutOf(setup))) {
    this.setup = setup;
    this.board = board;
    this.listen();

    const { rack, composer } = this;
    rack.onShift = (from, to) => this.arrange(() => composer.hand.reorder(composer.hand.tiles[from], to));
    rack.onPress = (slot) => this.arrange(() => composer.pressTile(composer.hand.tiles[slot]));
    byId("play").onclick = () => this.play();
    byId("shuffle").onclick = () => this.shuffle();
    byId("recall").onclick = () => {
      this.focusBoard();
      this.arrange(() => composer.recall());
    };
  }

  /** Hear the board, which a page may also put to another use. */
  listen() {
    this.board.onPress = (square) => this.arrange(() => this.composer.pressSquare(square));
    this.board.onWalk = (square) => this.arrange(() => this.composer.point(square));
  }

  /** Whether tiles can be moved. */
  get free() {
    return false;
  }

  /**
   * Whether a press on a tile asks what its words mean, and is no part of making a move.
   * @param {Square} square
   */
  asksMeaning(square) {
    const { board, selected, cursor, hand } = this.composer;
    const laying = selected || (cursor && hand.move.length);
    return !this.free || (!laying && Boolean(letterAt(board, square)));
  }

  play() {}

  /** @returns {Preview | null} the score of the tiles being tried, if they make a move */
  draw() {
    return null;
  }

  /**
   * Change the move in the making, if the tiles are free, and show the outcome.
   * @param {() => PlacementError | null | void | Promise<void>} change
   */
  async arrange(change) {
    if (!this.free) return;
    const arrangement = () => ({ tiles: this.composer.hand.move, cursor: this.composer.cursor });
    const before = arrangement();
    this.message = null;
    const error = await change();
    if (error) return this.refuse(new Refusal({ code: error }));
    const score = this.draw();
    const description = describeTileChanges(before, arrangement(), this.setup.language);
    if (description) announce(description);
    if (score && JSON.stringify(before.tiles) !== JSON.stringify(this.composer.hand.move)) {
      announce(formatScoreBreakdown(score));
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

  /**
   * Show and speak a text until the player's next action.
   * @param {string} text
   * @param {boolean} [refusal]
   */
  say(text, refusal = false) {
    this.message = { text, refusal };
    announce(text);
    this.draw();
  }

  /** @param {Refusal} refusal */
  refuse(refusal) {
    this.say(explain(refusal), true);
  }

  /** A button that is about to be disabled would take the focus with it. */
  focusBoard() {
    this.board.focus(this.board.focused);
  }

  drawRack() {
    const { values } = this.setup.tiles;
    this.rack.show(
      this.composer.hand.tiles.map((tile) => ({
        tile: tile.trial ? null : lookOf(tile.face, values),
        label: `${tileName(tile.face)}, ${tile.trial ? t("on the board") : points(values[tile.face])}`,
        selected: tile === this.composer.selected,
      })),
    );
  }
}
