import { letterAt, sameSquare } from "./squares.js";

/** @import { Square, Tile } from "./events.js" */

/**
 * One of the player's tiles. While it is tried on the board it keeps its slot on the rack.
 * @typedef {object} HandTile
 * @property {string} face a letter, or `?`
 * @property {(Square & { letter: string, order: number }) | null} trial
 */

export const BLANK = "?";

/** A player's tiles, in the player's own order, and where they are being tried. */
export class Hand {
  /** @param {HandTile[]} [tiles] */
  constructor(tiles = []) {
    this.tiles = tiles;
  }

  /** The tiles that are not on the board. */
  get idle() {
    return this.tiles.filter((tile) => !tile.trial);
  }

  /** @returns {Tile[]} the tiles that are, as a move lists them */
  get move() {
    return this.tiles.flatMap(({ face, trial }) =>
      trial ? [{ row: trial.row, col: trial.col, letter: trial.letter, blank: face === BLANK }] : [],
    );
  }

  /** The tile that was laid last. */
  get latest() {
    const placed = this.tiles.filter((tile) => tile.trial);
    return placed.sort((a, b) => (a.trial?.order ?? 0) - (b.trial?.order ?? 0)).at(-1);
  }

  /** @param {Square} square */
  at(square) {
    return this.tiles.find((tile) => sameSquare(tile.trial, square));
  }

  /**
   * The tile with which to write a letter: its own or else a blank; or the other way round.
   * @param {string} letter
   * @param {boolean} blankFirst
   */
  tileFor(letter, blankFirst) {
    const [own, blank] = [letter, BLANK].map((face) => this.idle.find((tile) => tile.face === face));
    return blankFirst ? (blank ?? own) : (own ?? blank);
  }

  /**
   * Try a tile on a square. One of ours that is already there goes where this one came from.
   * @param {HandTile} tile
   * @param {Square} square
   * @param {string} letter
   */
  place(tile, { row, col }, letter) {
    const order = (this.latest?.trial?.order ?? 0) + 1;
    const other = this.at({ row, col });
    if (other?.trial) other.trial = tile.trial && { ...tile.trial, letter: other.trial.letter };
    tile.trial = { row, col, letter, order };
  }

  /** @param {HandTile[]} [tiles] */
  recall(tiles = this.tiles) {
    for (const tile of tiles) tile.trial = null;
  }

  /**
   * @param {HandTile} tile
   * @param {number} slot
   */
  reorder(tile, slot) {
    if (!this.tiles.includes(tile)) return;
    this.tiles = this.tiles.filter((other) => other !== tile);
    this.tiles.splice(Math.max(slot, 0), 0, tile);
  }

  /** Mix the rack, always into another order if there is one. */
  shuffle() {
    const spelling = () => this.tiles.map((tile) => (tile.trial ? " " : tile.face)).join("");
    const before = spelling();
    if (new Set(before).size < 2) return;
    while (spelling() === before) {
      const pile = this.tiles;
      this.tiles = [];
      while (pile.length) this.tiles.push(...pile.splice(Math.floor(Math.random() * pile.length), 1));
    }
  }

  /**
   * Follow the game. Tiles that stay keep their order and their trial squares, unless those are
   * now covered; new tiles come last.
   * @param {string} rack
   * @param {string[]} board
   * @param {boolean} played whether it was our own move that covered them
   */
  follow(rack, board, played) {
    const covered = this.tiles.filter(({ trial }) => trial && letterAt(board, trial));
    this.recall(covered);
    // Of two tiles with one face, the one that lay where a move now lies is the one that has gone.
    const candidates = [...this.tiles.filter((tile) => !covered.includes(tile)), ...(played ? [] : covered)];
    const drawn = [...rack];
    const kept = candidates.filter(
      ({ face }) => drawn.includes(face) && drawn.splice(drawn.indexOf(face), 1),
    );
    this.tiles = [
      ...this.tiles.filter((tile) => kept.includes(tile)),
      ...drawn.map((face) => ({ face, trial: null })),
    ];
  }
}
