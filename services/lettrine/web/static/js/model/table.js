// What the API calls a game's table: presence, chat and offers, none of which is in the game's log.

/** @typedef {{ seat: number, text: string, at: number }} ChatLine */
/** @typedef {{ seats: number[], until_turn: number }} CallOffOffer */
/** @typedef {{ word: string, seats: number[] }} ProposedWord the proposer's seat is first */
/** @typedef {{ connected: boolean[], chat: ChatLine[], rematch: string | null, call_off?: CallOffOffer, proposed_words?: ProposedWord[] }} Table */

/**
 * @typedef {Table & { type: "table" }
 *   | { type: "presence", seat: number, connected: boolean }
 *   | ChatLine & { type: "chat" }
 *   | CallOffOffer & { type: "call_off" }
 *   | ProposedWord & { type: "proposed_word" }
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
  if (frame.type === "proposed_word") {
    const others = table.proposed_words?.filter(({ word }) => word !== frame.word) ?? [];
    return { ...table, proposed_words: [...others, frame] };
  }
  if (frame.type === "presence") {
    const connected = [...table.connected];
    connected[frame.seat] = frame.connected;
    return { ...table, connected };
  }
  const { seat, text, at } = frame;
  const repeated = table.chat.some((line) => line.seat === seat && line.text === text && line.at === at);
  return repeated ? table : { ...table, chat: [...table.chat, { seat, text, at }].slice(-CHAT_LINES_KEPT) };
}
