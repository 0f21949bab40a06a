import { isWithdrawn } from "./challenges.js";
import { EMPTY, EMPTY_BOARD, sameSquare, withTiles } from "./squares.js";

/** @import { AbortReason, Ended, GameEvent, Named, ClockReading, EventHeader, Setup, GameState, Square, TurnEvent } from "./events.js" */

/** @typedef {"resigned" | "time" | "abandoned" | "operator"} Leaving */
/** @typedef {Named & { id: string, score: number, tiles: number, joined: boolean, left: Leaving | null }} Player */

/**
 * @typedef {object} Game
 * @property {Setup} setup
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {number} version
 * @property {string} hash
 * @property {number} turn
 * @property {number | null} toMove
 * @property {number} since the server's time when this turn began
 * @property {ClockReading | null} clock
 * @property {number} bag
 * @property {string[]} board
 * @property {Player[]} players by seat
 * @property {string} rack the reader's; empty for a spectator
 * @property {Record<number, string>} racks each rack that the reader has held, by version
 * @property {TurnEvent[]} history
 * @property {{ word: string, seat: number, after: number }[]} houseWords with the proposer, and the length of the history then
 * @property {Ended | null} ending
 * @property {AbortReason | null} abortedFor
 * @property {string | null} [tournament] its id, which only a view gives
 * @property {number | null} [joinBy] when a tournament's player who has not joined forfeits
 */

/**
 * Fold one more event into a game. Events say how the game stands, so no rule is needed here.
 * @param {Game | null} game
 * @param {GameEvent} event
 * @returns {Game}
 */
export function evolve(game, event) {
  const tip = { version: event.version, hash: event.hash };
  if (event.type === "game_created") return { ...created(event), ...tip };
  if (!game) throw new Error("A game starts with its creation");
  const next = { ...game, ...tip, ...("scores" in event && stateAfter(game, event)) };
  switch (event.type) {
    case "player_joined": {
      const { player, name, bot, declared_bot, account } = event;
      const players = [...game.players];
      players[event.seat] = { ...emptySeatFor(player), name, bot, declared_bot, account, joined: true };
      return { ...next, players };
    }
    case "game_started":
      return { ...next, status: "playing" };
    case "moved":
      return { ...next, history: [...game.history, event], board: withTiles(game.board, event.tiles) };
    case "swapped":
    case "skipped":
    case "challenge_lapsed":
      return { ...next, history: [...game.history, event] };
    case "challenged": {
      const board = withoutTiles(game.board, event.withdrawal?.tiles ?? []);
      return { ...next, history: [...game.history, event], board, since: event.at };
    }
    case "resigned":
    case "forfeited": {
      /** @type {Leaving} */
      const left = event.type === "forfeited" ? event.reason : event.by_operator ? "operator" : "resigned";
      const players = next.players.map((player, seat) =>
        seat === event.seat ? { ...player, left } : player,
      );
      return { ...next, history: [...game.history, event], players };
    }
    case "word_accepted": {
      const accepted = { word: event.word, seat: event.seats[0], after: game.history.length };
      return { ...next, houseWords: [...game.houseWords, accepted] };
    }
    case "game_ended":
      return { ...next, status: "finished", ending: event };
    case "game_aborted":
      return { ...next, status: "aborted", abortedFor: event.reason, toMove: null };
    default:
      return next;
  }
}

/**
 * Name the players of reserved seats, whom events name only as they join.
 * @param {Game} game
 * @param {Named[]} known by seat
 * @returns {Game}
 */
export function withNames(game, known) {
  const players = game.players.map((player, seat) => {
    const { name, bot, declared_bot } = known[seat] ?? player;
    return { ...player, name, bot, declared_bot };
  });
  return { ...game, players };
}

/**
 * @param {Game} game
 * @param {string | undefined} player an id
 */
export function seatOf(game, player) {
  const seat = game.players.findIndex(({ id, joined }) => joined && id === player);
  return seat < 0 ? null : seat;
}

/**
 * The last move that is still on the board.
 * @param {Game} game
 */
export function lastMove({ history }) {
  const standing = history.filter((_, index) => !isWithdrawn(history, index));
  return standing.filter((turn) => turn.type === "moved").at(-1) ?? null;
}

/**
 * @param {string[]} board
 * @param {Square[]} squares
 */
function withoutTiles(board, squares) {
  return board.map((line, row) =>
    line.replace(/./g, (sign, col) =>
      squares.some((each) => sameSquare(each, { row, col })) ? EMPTY : sign,
    ),
  );
}

/**
 * @param {string} id
 * @returns {Player}
 */
function emptySeatFor(id) {
  return { id, name: "", score: 0, tiles: 0, joined: false, left: null };
}

/**
 * @param {Setup} setup
 * @returns {Omit<Game, "version" | "hash">}
 */
function created(setup) {
  return {
    setup,
    status: "waiting",
    turn: 0,
    toMove: null,
    since: 0,
    clock: null,
    bag: Object.values(setup.tiles.counts).reduce((sum, count) => sum + count, 0),
    board: EMPTY_BOARD,
    players: setup.reserved.map(emptySeatFor),
    rack: "",
    racks: {},
    history: [],
    houseWords: [],
    ending: null,
    abortedFor: null,
  };
}

/**
 * @param {Game} game
 * @param {EventHeader & GameState} event
 */
function stateAfter(game, { version, at, turn, to_move, bag, scores, rack_sizes, rack, clock }) {
  return {
    turn,
    toMove: to_move,
    since: turn === game.turn && to_move === game.toMove ? game.since : at,
    clock,
    bag,
    players: game.players.map((player, seat) => ({
      ...player,
      score: scores[seat],
      tiles: rack_sizes[seat],
    })),
    ...(rack !== undefined && { rack, racks: { ...game.racks, [version]: rack } }),
  };
}

/**
 * Whether a player has time for another game: the turn is another person's, and no clock counts minutes.
 * @param {Game} game
 * @param {number | null} seat
 */
export function isLongWait({ toMove, players, setup }, seat) {
  return toMove !== null && toMove !== seat && !players[toMove].bot && !setup.time_control?.base_seconds;
}
