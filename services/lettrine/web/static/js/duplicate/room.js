// A duplicate room as a page knows it. The JSON is that of `lettrine.messages.room_views`.

/** @import { Language, Tile } from "../model/events.js" */

/** @typedef {"standard" | "7sur8" | "7et8"} VariantName */
/** @typedef {"waiting" | "starting" | "between" | "open" | "collecting" | "closing" | "over"} Stage */
/** @typedef {"out" | "no_move" | "organiser" | "idle" | "day_over"} EndReason */
/** @typedef {{ id: string, round: number, tiles: Tile[], final: boolean }} SentAnswer */
/** @typedef {SentAnswer & { score: number | null }} OwnAnswer */
/** @typedef {{ word: string, square: string, score: number }} NamedMove */
/** @typedef {{ total: number, negative: number, percent: number, rank: number }} Placing */
/** @typedef {Placing & { id: string, name: string }} Standing */

/**
 * @typedef {Placing & {
 *   score: number, valid: boolean, solo: number, tiles: Tile[],
 *   word: string | null, square: string | null, invalid_words: string[]
 * }} OwnResult
 */

/**
 * @typedef {object} RoundResult
 * @property {number} round
 * @property {string[]} board as the players saw it
 * @property {string} rack
 * @property {string} leave
 * @property {number} rejected
 * @property {NamedMove & { tiles: Tile[] }} top
 * @property {NamedMove[]} best
 * @property {(NamedMove & { players: number })[]} found
 * @property {number} players
 * @property {number} topped
 * @property {boolean} solo
 * @property {number} top_total
 * @property {number} taken_ms
 * @property {OwnResult | null} mine
 */

/**
 * @typedef {object} RoomTerms
 * @property {string} lexicon
 * @property {VariantName} [variant]
 * @property {boolean} [joker]
 * @property {boolean} [topping]
 * @property {boolean} [checked]
 * @property {number | null} [seconds]
 * @property {number} [pause_seconds]
 * @property {boolean} [private]
 */

/**
 * @typedef {object} RoomState
 * @property {string} id
 * @property {string} organiser
 * @property {string | null} club
 * @property {number | null} starts_at as its club announces it
 * @property {Language} language
 * @property {boolean} seeded
 * @property {boolean} from_sheet
 * @property {string | null} day
 * @property {boolean} secret
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Stage} stage
 * @property {EndReason | null} reason
 * @property {number} version
 * @property {string} hash
 * @property {number} at the time of the last event
 * @property {number} now the server's time, as of which `elapsed_ms` is given
 * @property {number} round
 * @property {number} rounds_closed
 * @property {string[]} board
 * @property {string | null} rack
 * @property {string | null} leave
 * @property {number} rejected
 * @property {number | null} top_score
 * @property {number} bag
 * @property {number | null} deadline
 * @property {number | null} opens_at
 * @property {boolean} paused
 * @property {number} elapsed_ms
 * @property {string} commitment
 * @property {number} players
 * @property {number} answered
 * @property {number} top_total
 * @property {number | null} topping_ms
 * @property {boolean} joined
 * @property {OwnAnswer | null} answer
 */

/** @typedef {Required<RoomTerms> & RoomState} RoomView */
/** @typedef {RoomView & { results: RoundResult[] }} Room */

/**
 * @typedef {Pick<RoomState, "version" | "hash" | "stage" | "round" | "deadline" | "opens_at" | "paused" | "elapsed_ms">
 *   & { at: number }} EventHeader
 */

/**
 * @typedef {EventHeader & (
 *   | { type: "room_created" | "start_called" | "paper_awaited" | "answers_stopped" | "room_paused" | "room_resumed" }
 *   | { type: "room_started", players: number }
 *   | { type: "round_opened", rack: string, leave: string, rejected: number, bag: number, top_score: number | null }
 *   | { type: "round_closed", result: RoundResult, board: string[], topping_ms: number | null, mine?: OwnResult }
 *   | { type: "time_credited", credited_ms: number }
 *   | { type: "room_ended", reason: EndReason }
 * )} RoomEvent
 */

/**
 * Apply an event. One that the room's view has already counted only adds its result.
 * @param {Room} room
 * @param {RoomEvent} event
 * @returns {Room}
 */
export function evolveRoom(room, event) {
  const results = [...room.results];
  if (event.type === "round_closed") results[event.round - 1] = { ...event.result, mine: event.mine ?? null };
  if (event.version <= room.version) return { ...room, results };
  const { version, hash, stage, round, deadline, opens_at, paused, elapsed_ms } = event;
  const status = stage === "over" ? "finished" : stage === "waiting" ? "waiting" : "playing";
  const clock = { deadline, opens_at, paused, elapsed_ms, at: event.at, now: event.at };
  return { ...room, results, version, hash, stage, status, round, ...clock, ...changesOf(event) };
}

/**
 * @param {RoomEvent} event
 * @returns {Partial<Room>}
 */
function changesOf(event) {
  const noRack = { rack: null, leave: null, top_score: null, answer: null, answered: 0 };
  switch (event.type) {
    case "room_started":
      return { players: event.players };
    case "round_opened": {
      const { rack, leave, rejected, bag, top_score } = event;
      return { ...noRack, rack, leave, rejected, bag, top_score };
    }
    case "round_closed": {
      const { round, board, topping_ms, result } = event;
      const { players, top_total } = result;
      return { ...noRack, round: round + 1, rounds_closed: round, board, topping_ms, players, top_total };
    }
    case "room_ended":
      return { ...noRack, reason: event.reason };
    default:
      return {};
  }
}

/**
 * Whether the reader runs the room and is its only player.
 * @param {RoomView} room
 * @param {string | undefined} me
 */
export function isAlone({ organiser, joined, players, day }, me) {
  return joined && (day !== null || (organiser === me && players === 1));
}

/**
 * The tiles that were drawn, in order, after those that the last top left.
 * @param {{ rack: string | null, leave: string | null }} round
 * @returns {[string, string]}
 */
export function leaveAndDraw({ rack, leave }) {
  return [leave ?? "", [...(leave ?? "")].reduce((rest, face) => rest.replace(face, ""), rack ?? "")];
}
