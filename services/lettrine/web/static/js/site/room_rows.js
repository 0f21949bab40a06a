// Duplicate rooms in lists.

import { element } from "../dom/elements.js";
import { orNothing } from "../net/api.js";
import { roomPath, rooms } from "../net/rooms.js";
import { formatTime } from "../text/clocks.js";
import { describeRoomTerms, formatPercent, roomTitle } from "../text/room_terms.js";
import { formatDate, formatSigned, t, tn } from "../text/translate.js";
import { about, thumbnail } from "./rows.js";

/** @import { RoomView } from "../duplicate/room.js" */
/** @import { PastRoom } from "../net/rooms.js" */

/** The reader's rooms that go on. With that service down there are none, and the rest of a page stands. */
export async function unfinishedRoomRows() {
  const views = (await rooms.unfinished().catch(orNothing)) ?? [];
  return views.map(unfinishedRoomRow);
}

/** @param {RoomView} room */
export function unfinishedRoomRow(room) {
  return element(
    "a",
    { class: "row", href: roomPath(room.id) },
    thumbnail(room.board),
    about([roomTitle(room)], describeRoomTerms(room)),
    element(
      "small",
      { class: "aside" },
      room.status === "waiting" ? t("Not started") : t("Round {n}", { n: room.round }),
    ),
  );
}

/** @param {PastRoom} room */
export function pastRoomRow(room) {
  const { rank, players, rounds, negative, percent, topping_ms } = room;
  const details = [
    formatDate(room.ended_at),
    describeRoomTerms(room),
    tn("{n} round", "{n} rounds", rounds),
    ...(room.complete ? [] : [t("ended early")]),
  ];
  const place = players > 1 ? ` · ${t("rank {rank}/{players}", { rank, players })}` : "";
  return element(
    "a",
    { class: "row", href: roomPath(room.id) },
    about([roomTitle(room)], details.join(" · ")),
    element(
      "span",
      { class: "aside" },
      element("b", {}, room.topping ? formatTime(topping_ms ?? 0) : formatPercent(percent)),
      " ",
      element("small", {}, formatSigned(negative) + place),
    ),
  );
}
