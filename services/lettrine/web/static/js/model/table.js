// What the API calls a game's table: presence, chat and offers, none of which is in the game's log.

/** @typedef {{ seat: number, text: string, at: number }} ChatLine */
/** @typedef {{ seats: number[], until_turn: number }} CallOffOffer */
/** @typedef {{ connected: boolean[], chat: ChatLine[], rematch: string | null, call_off?: CallOffOffer }} Table */

/**
 * @typedef {Table & { type: "table" }
 *   | { type: "presence", seat: number, connected: boolean }
 *   | ChatLine & { type: "chat" }
 *   | CallOffOffer & { type: "call_off" }
 *   | { type: "rematch", game: string }} TableFrame
 */

const CHAT_LINES_KEPT = 100;

/**
 * @param {Table | null} table null until the first whole one, which includes whatever came before it
 * @param {TableFrame} frame
 * @returns {Table | null}
 */
export function evolveTable(table, frame) {
  if (frame.type === "table") return frame;
  if (!table) return null;
  if (frame.type === "rematch") return { ...table, rematch: frame.game };
  if (frame.type === "call_off") return { ...table, call_off: frame };
  if (frame.type === "presence") {
    const connected = [...table.connected];
    connected[frame.seat] = frame.connected;
    return { ...table, connected };
  }
  const { seat, text, at } = frame;
  const repeated = table.chat.some((line) => line.seat === seat && line.text === text && line.at === at);
  return repeated ? table : { ...table, chat: [...table.chat, { seat, text, at }].slice(-CHAT_LINES_KEPT) };
}
