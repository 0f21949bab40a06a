import "../dom/loaded.js";
import { Board } from "../board/board.js";
import { layoutOf, positionOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { keepScreenOn } from "../dom/wake_lock.js";
import { Countdown } from "../duplicate/countdown.js";
import { setupOf } from "../duplicate/equipment.js";
import { rackPicture } from "../duplicate/rack_picture.js";
import { positionWith, shownTop } from "../duplicate/shown_move.js";
import { nameList } from "../duplicate/standings_pane.js";
import { standingsTable } from "../duplicate/tables.js";
import { showUnreadable } from "../duplicate/unreadable.js";
import { throttled, withRetries } from "../net/retry.js";
import { RoomFeed } from "../net/room_feed.js";
import { roomFile, roomPath, rooms } from "../net/rooms.js";
import { writeMove } from "../panels/history.js";
import { points } from "../text/narration.js";
import { describeRoomTerms, roomTitle } from "../text/room_terms.js";
import {
  describeAnswerCount,
  describeOpening,
  describePlayerCount,
  describeRoundResult,
  describeStage,
  describeToppers,
  formatDraw,
  roundName,
} from "../text/rounds.js";
import { t } from "../text/translate.js";

/** @import { NamedMove, Room, RoomEvent } from "../duplicate/room.js" */

const LEADERS = 10;
const NAMES = 24;
const NEXT_BEST = 3;

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("projector");
const countdown = new Countdown();
const refreshWakeLock = keepScreenOn(() => root.dataset.stage !== "finished");
const refreshPlayers = throttled(showPlayers, 1000);
/** @type {Board | undefined} */
let board;

byId("qr", HTMLImageElement).src = roomFile(id, "qr.svg");
byId("address").replaceChildren(
  location.host,
  element("wbr"),
  "/duplicates/",
  element("wbr"),
  roomPath(id).split("/")[2],
);
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

new RoomFeed(id, {
  wantsCounts: () => true,
  changed: show,
  connection(connected) {
    byId("offline").hidden = connected;
  },
  unreadable: (reason) => showUnreadable(root, reason),
});

/**
 * @param {Room} room
 * @param {RoomEvent | null} newEvent
 */
function show(room, newEvent) {
  const setup = setupOf(room);
  const last = room.results.at(-1);
  const showsTop = Boolean(last) && !room.rack && room.status === "playing";
  Object.assign(root.dataset, {
    stage: room.status,
    step: room.stage,
    round: room.round,
    paused: room.paused,
    showsTop,
  });
  board ??= new Board(byId("board"), layoutOf(setup));
  board.show(
    last && showsTop
      ? positionWith(setup, shownTop(last))
      : positionOf({ setup, board: room.board }, last?.top.tiles ?? []),
  );
  byId("heading").replaceChildren(...headingOf(room));
  byId("terms").textContent = describeRoomTerms(room);
  byId("player-count").textContent = describePlayerCount(room.players);
  const drawn = room.rack ? room : last;
  byId("draw").replaceChildren(...(drawn ? [rackPicture(room, drawn)] : []));
  byId("news").textContent = newsOf(room);
  showLastTop(room);
  countdown.show(room);
  refreshWakeLock();
  if (room.status !== "playing") refreshPlayers();
  if (newEvent?.type === "round_opened") announce(describeOpening(room));
  if (newEvent?.type === "round_closed") announce(describeRoundResult(last));
  if (newEvent?.type === "round_opened" || newEvent?.type === "paper_awaited") countdown.ring();
}

/** @param {Room} room */
function headingOf(room) {
  if (room.status === "finished") return [t("Standings")];
  const round = room.rack ? room : room.results.at(-1);
  if (!round) return [roomTitle(room)];
  return [roundName(round.round), " ", element("small", { translate: "no" }, formatDraw(round))];
}

/** @param {Room} room */
function newsOf(room) {
  if (room.stage !== "open") return room.rack ? describeStage(room) : "";
  return room.top_score === null
    ? describeAnswerCount(room)
    : t("Find {points}", { points: points(room.top_score) });
}

/** @param {Room} room */
function showLastTop({ results, language, top_total }) {
  const last = results.at(-1);
  /** @type {(move: NamedMove, kind: string) => HTMLElement} */
  const line = ({ square, word, score }, kind) =>
    element(
      "p",
      { class: kind },
      ...writeMove(square, word, language),
      " ",
      element("b", { class: "points" }, `${score}`),
    );
  if (!last) return byId("last-top").replaceChildren();
  byId("last-top").style.setProperty("--letters", `${last.top.word.length}`);
  byId("last-top").replaceChildren(
    element(
      "h2",
      {},
      t("Top of round {n}", { n: last.round }),
      " ",
      element("small", {}, t("Tops: {total}", { total: top_total })),
    ),
    line(last.top, "top"),
    element("p", {}, describeToppers(last)),
    ...last.best.slice(0, NEXT_BEST).map((move) => line(move, "next-best")),
  );
}

/** Those who have joined, the latest first; and at the end, the leaders. */
async function showPlayers() {
  const { players } = await withRetries(() => rooms.standings(id, null));
  byId("names").replaceChildren(nameList(players.slice(-NAMES).reverse()));
  if (root.dataset.stage === "finished")
    byId("leaders").replaceChildren(standingsTable(players.slice(0, LEADERS)));
}
