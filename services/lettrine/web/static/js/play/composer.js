import { BLANK, Hand } from "../model/hand.js";
import { EMPTY, EMPTY_BOARD, letterAt, onBoard, sameSquare, step } from "../model/squares.js";

/** @import { Square, Start, Tile } from "../model/events.js" */
/** @import { HandTile } from "../model/hand.js" */
/** @import { WrittenMove } from "../model/notation.js" */

/** @typedef {"off_board" | "square_taken" | "tiles_not_on_rack"} PlacementError why a letter could not be laid */

/** A move in the making: what a tap, a drop or a key does to the hand and to the cursor. */
export class Composer {
  hand = new Hand();
  board = EMPTY_BOARD;
  /** @type {Start | null} */
  cursor = null;
  /** @type {HandTile | null} a tile that waits for a square */
  selected = null;
  #chooseLetter;

  /** @param {() => Promise<string>} chooseLetter asks what a blank stands for; empty to give up */
  constructor(chooseLetter) {
    this.#chooseLetter = chooseLetter;
  }

  /**
   * @param {string} rack
   * @param {string[]} board
   * @param {boolean} played whether the board changed by our own move
   */
  follow(rack, board, played) {
    this.board = board;
    this.hand.follow(rack, board, played);
    if (played || (this.cursor && letterAt(board, this.cursor))) this.cursor = null;
    if (this.selected && !this.hand.tiles.includes(this.selected)) this.selected = null;
  }

  /**
   * A square takes the selected tile, or gives its own back, or has the cursor: across, down, then none.
   * @param {Square} square
   */
  async pressSquare(square) {
    const tried = this.hand.at(square);
    if (letterAt(this.board, square)) this.cursor = null;
    else if (this.selected) await this.drop(this.selected, square);
    else if (tried) this.#takeBack(tried);
    else if (!sameSquare(this.cursor, square)) this.point(square, true);
    else if (this.cursor?.across) this.point(square, false);
    else this.cursor = null;
  }

  /**
   * A tile goes to the cursor if there is one, and otherwise waits for a square.
   * @param {HandTile} tile
   */
  async pressTile(tile) {
    const square = this.#nextFree();
    if (tile.trial) this.#takeBack(tile);
    else if (!square) this.selected = this.selected === tile ? null : tile;
    else if (await this.#place(tile, square)) this.#advance(square);
  }

  /**
   * @param {HandTile} tile
   * @param {Square} square
   */
  async drop(tile, square) {
    this.cursor = null;
    await this.#place(tile, square);
  }

  /**
   * @param {Square} square
   * @param {boolean} [across] by default, as before
   */
  point({ row, col }, across = this.cursor?.across ?? true) {
    this.cursor = { row, col, across };
  }

  /**
   * Lay a letter at the cursor. It jumps the tiles that are there, so players type only their own.
   * @param {string} letter
   * @param {boolean} blank
   * @returns {PlacementError | null}
   */
  type(letter, blank) {
    const square = this.#nextFree();
    const tile = this.hand.tileFor(letter, blank);
    if (!square) return "off_board";
    if (!tile) return "tiles_not_on_rack";
    this.selected = null;
    this.hand.place(tile, square, letter);
    this.#advance(square);
    return null;
  }

  /**
   * Lay a written move in place of whatever was being tried: all of it, or none.
   * @param {WrittenMove} move
   * @returns {PlacementError | null}
   */
  write({ start, letters }) {
    const hand = new Hand(this.hand.tiles.map(({ face }) => ({ face, trial: null })));
    for (const [index, { letter, blank }] of letters.entries()) {
      const square = step(start, start.across, index);
      const there = letterAt(this.board, square).toUpperCase();
      if (!onBoard(square)) return "off_board";
      if (there && letter !== there && letter !== EMPTY) return "square_taken";
      if (there) continue;
      const tile = letter === EMPTY ? undefined : hand.tileFor(letter, blank);
      if (!tile) return "tiles_not_on_rack";
      hand.place(tile, square, letter);
    }
    this.hand = hand;
    this.cursor = this.selected = null;
    return null;
  }

  /**
   * Lay these tiles in place of whatever was being tried.
   * @param {Tile[]} tiles
   */
  placeAll(tiles) {
    this.recall();
    for (const { row, col, letter, blank = false } of tiles) {
      const tile = this.hand.tileFor(letter, blank);
      if (tile) this.hand.place(tile, { row, col }, letter);
    }
  }

  /** Take back the tile that was laid last, and put the cursor in its place. */
  erase() {
    const tile = this.hand.latest;
    if (!tile?.trial) return;
    this.point(tile.trial);
    this.hand.recall([tile]);
  }

  recall() {
    this.hand.recall();
    this.cursor = this.selected = null;
  }

  /** @param {HandTile} tile */
  #takeBack(tile) {
    if (this.cursor && tile.trial) this.point(tile.trial);
    this.hand.recall([tile]);
  }

  /**
   * @param {HandTile} tile
   * @param {Square} square
   */
  async #place(tile, square) {
    this.selected = null;
    if (letterAt(this.board, square)) return false;
    const letter = tile.trial?.letter ?? (tile.face === BLANK ? await this.#chooseLetter() : tile.face);
    // The game may have moved on while the letter was being chosen.
    if (!letter || letterAt(this.board, square) || !this.hand.tiles.includes(tile)) return false;
    this.hand.place(tile, square, letter);
    return true;
  }

  /**
   * Put the cursor on the first free square after this one, which may be off the board.
   * @param {Square} from
   */
  #advance(from) {
    const across = this.cursor?.across ?? true;
    let square = step(from, across);
    while (this.#taken(square)) square = step(square, across);
    this.point(square, across);
  }

  #nextFree() {
    if (!this.cursor) return null;
    /** @type {Square} */
    let square = this.cursor;
    while (this.#taken(square)) square = step(square, this.cursor.across);
    return onBoard(square) ? square : null;
  }

  /** @param {Square} square */
  #taken(square) {
    return Boolean(letterAt(this.board, square) || this.hand.at(square));
  }
}
