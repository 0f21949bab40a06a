import { drawTile, lookOf } from "../board/tile.js";
import { element } from "../dom/elements.js";
import { tileName } from "../text/narration.js";
import { t } from "../text/translate.js";
import { setupOf, variantOf } from "./equipment.js";
import { leaveAndDraw } from "./room.js";

/** @import { RoomView } from "./room.js" */

/**
 * A rack that is only looked at.
 * @param {RoomView} room
 * @param {{ rack: string | null, leave: string | null }} round
 */
export function rackPicture(room, round) {
  const faces = [...leaveAndDraw(round).join("")];
  const label = t("Rack: {tiles}", { tiles: faces.map(tileName).join(", ") });
  const tiles = faces.map((face) => drawTile(lookOf(face, setupOf(room).tiles.values)));
  const rack = element("div", { class: "rack", role: "img", "aria-label": label }, ...tiles);
  rack.style.setProperty("--slots", `${variantOf(room).rack_size}`);
  return rack;
}
