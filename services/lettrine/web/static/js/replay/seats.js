import { Rack } from "../board/rack.js";
import { lookOf } from "../board/tile.js";
import { element } from "../dom/elements.js";
import { entryAt, snapshotAt } from "../model/sheet.js";
import { labelOf, playerName } from "../text/entries.js";
import { tileName } from "../text/narration.js";
import { formatScore, t } from "../text/translate.js";

/** @import { Entry, Sheet } from "../model/sheet.js" */

const LEAVINGS = ["resignation", "timeout", "abandonment"];

/**
 * Show each player's score and rack. Whoever took the turn has the rack that it was taken from.
 * @param {HTMLElement} list
 * @param {Sheet} sheet
 * @param {number} step
 * @param {number | null} [current] the seat to mark; by default, the one that took the turn
 */
export function showSeats(list, sheet, step, current = entryAt(sheet, step)?.seat) {
  const { racks, scores } = snapshotAt(sheet, step);
  const entry = entryAt(sheet, step);
  const winners = (step === sheet.entries.length && sheet.result?.winners) || null;
  list.replaceChildren(
    ...sheet.players.map((_, seat) => {
      const own = entry?.seat === seat ? entry : null;
      const leaving = sheet.entries
        .slice(0, step)
        .find((past) => past.seat === seat && LEAVINGS.includes(past.kind));
      const used = own ? tilesUsed(own) : [];
      const faces = used.length ? (own?.rack ?? used.join("")) : racks[seat];
      return element(
        "li",
        {
          class: winners?.includes(seat) ? "seat winner" : "seat",
          "data-seat": `${seat}`,
          "aria-current": `${seat === current && !winners}`,
        },
        element("span", { class: "name" }, playerName(sheet, seat)),
        element("b", { class: "score" }, formatScore(scores[seat])),
        leaving && !faces ? noRack(labelOf(leaving)) : drawRack(faces, used, sheet.tiles.values),
      );
    }),
  );
}

/** @param {Entry} entry */
function tilesUsed({ kind, play, letters }) {
  if (play) return play.tiles.map(({ letter, blank }) => (blank ? "?" : letter));
  return kind === "swap" ? [...letters] : [];
}

/** @param {string} why */
function noRack(why) {
  return element("div", { class: "rack" }, element("small", {}, why));
}

/**
 * @param {string | null} faces
 * @param {string[]} used
 * @param {Record<string, number>} values
 */
function drawRack(faces, used, values) {
  if (faces === null) return noRack(t("Rack not recorded"));
  const unmarked = [...used];
  const slots = [...faces].map((face) => {
    const tile = lookOf(face, values);
    if (unmarked.includes(face)) {
      unmarked.splice(unmarked.indexOf(face), 1);
      tile.kind = "last";
    }
    return { tile, label: tileName(face), selected: false };
  });
  const rack = element("div", { class: "rack", inert: "" });
  new Rack(rack).show(slots);
  const tiles = slots.map(({ label }) => label).join(", ");
  const label = faces ? t("Rack: {tiles}", { tiles }) : t("Empty rack");
  return element("div", { role: "img", "aria-label": label }, rack);
}
