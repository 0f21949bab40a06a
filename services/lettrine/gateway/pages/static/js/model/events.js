// The JSON of the API, as `lettrine.messages.views` defines it. This module holds only types.

/** @typedef {"en" | "fr"} Language */
/** @typedef {{ row: number, col: number }} Square */
/** @typedef {Square & { letter: string, blank?: boolean }} Tile */
/** @typedef {Square & { across: boolean }} Start */
/** @typedef {Start & { word: string, score: number }} WordScore */
/** @typedef {"out" | "stalemate" | "resignation" | "time" | "abandoned"} EndReason */
/** @typedef {{ reason: EndReason, winners: number[], ranks: number[] }} Result */

/** @typedef {{ version: number, at: number, hash: string }} Seen */

/**
 * @typedef {object} Standing
 * @property {number} turn
 * @property {number | null} to_move
 * @property {number} bag
 * @property {number[]} scores
 * @property {number[]} rack_sizes
 * @property {string} [rack] only for its owner
 */

/**
 * @typedef {object} Setup
 * @property {string} game
 * @property {string} creator
 * @property {number} seats
 * @property {{ seven_tile_bonus: number }} rules
 * @property {string} lexicon
 * @property {Language} language
 * @property {{ counts: Record<string, number>, values: Record<string, number> }} tiles
 * @property {string[]} board the premium squares
 * @property {string} commitment
 * @property {boolean} seeded
 */

/** @typedef {Seen & Setup & { type: "game_created" }} Created */
/** @typedef {Seen & { type: "player_joined", seat: number, player: string, name: string }} Joined */
/** @typedef {Seen & Standing & { type: "game_started" }} Started */
/** @typedef {Seen & Standing & { seat: number }} Taken */
/** @typedef {Taken & { type: "moved", tiles: Tile[], words: WordScore[], bonus: number, score: number }} Moved */
/** @typedef {Taken & { type: "swapped", count: number, tiles?: string }} Swapped */
/** @typedef {Moved | Swapped | (Taken & { type: "skipped" | "resigned" })} TurnEvent */
/** @typedef {Seen & Standing & { type: "game_ended", racks: string[], adjustments: number[], result: Result }} Ended */
/** @typedef {Seen & { type: "game_aborted" | "hidden" }} Bare */
/** @typedef {Created | Joined | Started | TurnEvent | Ended | Bare} GameEvent */

/** @typedef {{ type: "move", tiles: Tile[] } | { type: "swap", tiles: string } | { type: "skip" | "resign" }} Turn */

export {};
