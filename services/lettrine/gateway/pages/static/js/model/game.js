import { EMPTY_BOARD, withTiles } from "./squares.js";

/** @import { Ended, GameEvent, Seen, Setup, Standing, TurnEvent } from "./events.js" */

/** @typedef {{ id: string, name: string, score: number, tiles: number, left: boolean }} Player */

/**
 * @typedef {object} Game
 * @property {Setup} setup
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {number} version
 * @property {string} hash
 * @property {number} turn
 * @property {number | null} toMove
 * @property {number} bag
 * @property {string[]} board
 * @property {Player[]} players by seat
 * @property {string} rack the reader's; empty for a spectator
 * @property {Record<number, string>} racks each rack that the reader has held, by version
 * @property {TurnEvent[]} history
 * @property {Ended | null} ending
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
  const next = { ...game, ...tip, ...("scores" in event && standing(game, event)) };
  switch (event.type) {
    case "player_joined": {
      const player = { id: event.player, name: event.name, score: 0, tiles: 0, left: false };
      return { ...next, players: [...game.players, player] };
    }
    case "game_started":
      return { ...next, status: "playing" };
    case "moved":
      return { ...next, history: [...game.history, event], board: withTiles(game.board, event.tiles) };
    case "swapped":
    case "skipped":
      return { ...next, history: [...game.history, event] };
    case "resigned": {
      const players = next.players.map((player, seat) =>
        seat === event.seat ? { ...player, left: true } : player,
      );
      return { ...next, history: [...game.history, event], players };
    }
    case "game_ended":
      return { ...next, status: "finished", ending: event };
    case "game_aborted":
      return { ...next, status: "aborted" };
    default:
      return next;
  }
}

/**
 * @param {Game} game
 * @param {string | undefined} player an id
 */
export function seatOf(game, player) {
  const seat = game.players.findIndex(({ id }) => id === player);
  return seat < 0 ? null : seat;
}

/** @param {Game} game */
export function lastMove(game) {
  return game.history.filter((turn) => turn.type === "moved").at(-1) ?? null;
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
    bag: Object.values(setup.tiles.counts).reduce((sum, count) => sum + count, 0),
    board: EMPTY_BOARD,
    players: [],
    rack: "",
    racks: {},
    history: [],
    ending: null,
  };
}

/**
 * @param {Game} game
 * @param {Seen & Standing} event
 */
function standing(game, { version, turn, to_move, bag, scores, rack_sizes, rack }) {
  return {
    turn,
    toMove: to_move,
    bag,
    players: game.players.map((player, seat) => ({
      ...player,
      score: scores[seat],
      tiles: rack_sizes[seat],
    })),
    ...(rack !== undefined && { rack, racks: { ...game.racks, [version]: rack } }),
  };
}
