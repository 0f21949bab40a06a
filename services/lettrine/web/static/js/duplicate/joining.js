import { withRetries } from "../net/retry.js";
import { roomPath, rooms } from "../net/rooms.js";
import { nonceFor } from "../net/seat.js";
import { remember } from "../storage/games.js";

/** @import { NewRoom } from "../net/rooms.js" */
/** @import { RoomView } from "./room.js" */

/**
 * Only a nonce that comes before the start has a part in the draws, so a latecomer sends none.
 * @param {RoomView} room
 */
export async function joinRoom({ id, status, commitment }) {
  const nonce = status === "waiting" ? nonceFor(id, commitment) : undefined;
  const joined = await withRetries(() => rooms.join(id, nonce));
  if (joined.status === "waiting") remember(id, { early: true });
  return joined;
}

/**
 * Make a room, join it, start it and go to its page.
 * @param {NewRoom} terms
 */
export async function playAlone(terms) {
  const room = await rooms.create(terms);
  await joinRoom(room);
  await withRetries(() => rooms.order(room.id, "start"));
  location.assign(roomPath(room.id));
}
