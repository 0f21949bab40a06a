import { remember, remembered } from "./games.js";

/** @import { Room } from "../duplicate/room.js" */

/**
 * Note what a player was shown, to hold the room's log against it afterwards. What was noted first stands.
 * @param {Room} room
 */
export function keepRoomEvidence({ id, commitment, round, rack, version, hash }) {
  const known = remembered(id);
  if (known.head && known.head.version >= version) return;
  remember(id, {
    commitment: known.commitment ?? commitment,
    racks: { ...(rack && { [round]: rack }), ...known.racks },
    head: { version, hash },
  });
}
