// The JSON of the API, as `lettrine.messages.views` defines it. This module holds only types.

/** @typedef {"en" | "fr"} Language */
/** @typedef {{ row: number, col: number }} Square */
/** @typedef {Square & { letter: string, blank?: boolean }} Tile */
/** @typedef {Square & { across: boolean }} Start */
/** @typedef {Start & { word: string, score: number }} WordScore */
/** @typedef {"out" | "stalemate" | "resignation" | "time" | "abandoned"} EndReason */
/** @typedef {{ reason: EndReason, winners: number[], ranks: number[] }} Result */

/** @typedef {"beginner" | "casual" | "club" | "expert" | "master"} Level */
/** @typedef {{ base_seconds?: number, increment_seconds?: number, overtime_seconds?: number, days_per_turn?: number }} Clock */
/** @typedef {{ remaining_ms: number[], at: number }} ClockReading every clock, as of the server's time `at` */
/** @typedef {"single" | "double" | "five" | "fisf"} ChallengeRule */
/** @typedef {{ seven_tile_bonus: number, challenge?: ChallengeRule }} Rules */
/** @typedef {{ name: string, bot?: Level | boolean | null, declared_bot?: boolean, account?: boolean }} Named */

/** @typedef {{ version: number, at: number, hash: string }} EventHeader */

/**
 * @typedef {object} GameState
 * @property {number} turn
 * @property {number | null} to_move
 * @property {number} bag
 * @property {number[]} scores
 * @property {number[]} rack_sizes
 * @property {ClockReading | null} clock
 * @property {string} [rack] only for its owner
 */

/**
 * @typedef {object} Setup
 * @property {string} game
 * @property {string} creator
 * @property {number} seats
 * @property {Rules} rules
 * @property {string} lexicon
 * @property {Language} language
 * @property {{ counts: Record<string, number>, values: Record<string, number> }} tiles
 * @property {string[]} board the premium squares
 * @property {string} commitment
 * @property {boolean} seeded
 * @property {Clock | null} time_control
 * @property {boolean} rated
 * @property {boolean} private
 * @property {"link" | "match" | "challenge" | "rematch" | "tournament"} origin
 * @property {string[]} reserved by seat, the players that the game is kept for; or none
 */

/** @typedef {EventHeader & Setup & { type: "game_created" }} Created */
/** @typedef {EventHeader & Named & { type: "player_joined", seat: number, player: string }} Joined */
/** @typedef {EventHeader & GameState & { type: "game_started" }} Started */
/** @typedef {EventHeader & GameState & { seat: number }} TurnHeader */
/** @typedef {TurnHeader & { type: "moved", tiles: Tile[], words: WordScore[], bonus: number, score: number }} Moved */
/** @typedef {TurnHeader & { type: "swapped", count: number, tiles?: string }} Swapped */
/** @typedef {TurnHeader & { type: "forfeited", reason: "time" | "abandoned" }} Forfeited */
/** @typedef {TurnHeader & { type: "clock_credited", credited_ms: number }} Credited */
/** @typedef {EventHeader & GameState & { type: "word_accepted", word: string, seats: number[] }} WordAccepted */
/** @typedef {{ tiles: Tile[], score: number, returned: string }} Withdrawal */
/** @typedef {TurnHeader & { type: "challenged", words: string[], withdrawal: Withdrawal | null, bonus: number, penalty: number, turn_lost: boolean }} Challenged `seat` is the challenger's */
/** @typedef {TurnHeader & { type: "challenge_lapsed" }} Lapsed */
/** @typedef {Moved | Swapped | Forfeited | Challenged | Lapsed | (TurnHeader & { type: "skipped" | "resigned", by_operator?: boolean })} TurnEvent */
/** @typedef {EventHeader & GameState & { type: "game_ended", racks: string[], adjustments: number[], penalties: number[], result: Result }} Ended */
/** @typedef {"cancelled" | "expired" | "agreed" | "director"} AbortReason */
/** @typedef {EventHeader & { type: "game_aborted", reason: AbortReason }} Aborted */
/** @typedef {EventHeader & { type: "hidden" }} Hidden */
/** @typedef {Created | Joined | Started | TurnEvent | Credited | WordAccepted | Ended | Aborted | Hidden} GameEvent */

/** @typedef {{ type: "move", tiles: Tile[] } | { type: "swap", tiles: string } | { type: "challenge", words: string[] } | { type: "skip" | "resign" }} Turn */

/**
 * The fields of a view that pages read.
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {string} hash
 * @property {number} at
 * @property {Rules} rules
 * @property {string} commitment
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {string} creator
 * @property {Setup["origin"]} origin
 * @property {string} lexicon
 * @property {Clock | null} time_control
 * @property {boolean} rated
 * @property {number} seats
 * @property {number | null} seat
 * @property {number | null} to_move
 * @property {string[]} board
 * @property {(Named & { id: string, score: number, joined: boolean })[]} players
 * @property {ClockReading | null} clock
 * @property {Result | null} result
 * @property {string | null} [tournament]
 * @property {number | null} [join_by] when a tournament's player who has not joined forfeits
 */

/** @typedef {{ tiles: Tile[], word: string, square: string, score: number, leave: string }} Suggestion */
/** @typedef {{ rating: number, provisional: boolean }} Rating */
/** @typedef {{ before: Rating, after: Rating }} RatingChange */

export {};
