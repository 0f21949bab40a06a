import "../dom/loaded.js";
import { announce } from "../dom/announce.js";
import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { setTitle } from "../dom/title.js";
import { keepScreenOn } from "../dom/wake_lock.js";
import { AnswerArea } from "../duplicate/answer_area.js";
import { describeAnswer } from "../duplicate/answer_status.js";
import { Countdown } from "../duplicate/countdown.js";
import { linkDownloads } from "../duplicate/downloads.js";
import { Entrance } from "../duplicate/entrance.js";
import { Organiser } from "../duplicate/organiser.js";
import { isAlone } from "../duplicate/room.js";
import { showScoreboard } from "../duplicate/scoreboard.js";
import { SidePanel } from "../duplicate/side_panel.js";
import { showUnreadable } from "../duplicate/unreadable.js";
import { RoomFeed } from "../net/room_feed.js";
import { roomPath } from "../net/rooms.js";
import { NameField } from "../panels/name.js";
import { enableDragging } from "../play/dragging.js";
import { enableKeys } from "../play/keys.js";
import { keepRoomEvidence } from "../storage/room_evidence.js";
import { formatDuration } from "../text/clocks.js";
import { describeRoomTerms, roomTitle } from "../text/room_terms.js";
import {
  describeOpening,
  describeRoundResult,
  describeStage,
  describeStanding,
  roundName,
} from "../text/rounds.js";
import { formatDate, t } from "../text/translate.js";
import { defineWords } from "../words/asking.js";

/** @import { Room, RoomEvent } from "../duplicate/room.js" */

/** Long enough for an answer to cross a slow network. */
const RESCUE_MS = 2000;
/** The dialogs that are about one round. */
const ROUND_DIALOGS = ["blank", "notation", "pass", "give-up", "close"];

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("room");
const name = new NameField();
const countdown = new Countdown();
/** @type {ReturnType<typeof createParts> | undefined} */
let parts;
const refreshWakeLock = keepScreenOn(
  () => root.dataset.stage === "playing" && Boolean(parts?.area.room.seconds),
);

const feed = new RoomFeed(id, {
  identified: (me) => name.setPlayer(me),
  wantsCounts: (room) => room.organiser === name.me?.id,
  changed: show,
  connection(connected) {
    byId("offline").hidden = connected;
  },
  unreadable: (reason) => showUnreadable(root, reason),
});

linkDownloads(id);
byId("to-replay", HTMLAnchorElement).href = `${roomPath(id)}/replay`;
byId("show-keys").onclick = () => showDialog("keys-dialog");

/**
 * @param {Room} room
 * @param {RoomEvent | null} newEvent
 */
function show(room, newEvent) {
  parts ??= createParts(room);
  const { area, panel, entrance, organiser } = parts;
  const wasFree = root.dataset.free === "true";
  if (room.joined) keepRoomEvidence(room);
  area.show(room, isAlone(room, name.me?.id));
  Object.assign(root.dataset, {
    stage: area.rackHidden ? "paused" : room.status,
    step: room.stage,
    round: room.round,
    joined: room.joined,
    free: area.free,
    topping: room.topping,
    alone: area.alone,
    timed: room.seconds !== null,
  });
  setTitle(room.rack ? roundName(room.round) : roomTitle(room));
  showScoreboard(room);
  countdown.show(room);
  entrance.show(room, Boolean(organiser));
  organiser?.show(room);
  panel.show(room, name.me?.id, Boolean(organiser));
  refreshWakeLock();
  if (newEvent) react(room, newEvent, parts);
  if (area.free && !wasFree) welcome(area, newEvent?.type !== "round_opened");
}

/** @param {Room} room */
function createParts(room) {
  const area = new AnswerArea(room, feed);
  const panel = new SidePanel(area);
  const organises = room.organiser === name.me?.id && !room.day && room.status !== "finished";
  countdown.onTick = (leftMs) => leftMs <= RESCUE_MS && area.rescue();
  defineWords(area.board, () => {
    const { lexicon, language, joined, stage } = area.room;
    const why = t("No help is offered while a round of your duplicate game is open.");
    return { lexicon, language, off: joined && stage === "open" ? why : "" };
  });
  enableDragging(root, area);
  enableKeys(area, () => area.room.status !== "waiting", {
    "!": () => area.finish(),
    "-": () => area.pass(),
    1: () =>
      area.say(
        area.free
          ? area.describeRack()
          : area.room.rack && !area.rackHidden
            ? describeOpening(area.room)
            : t("No rack is shown."),
      ),
    2: () => area.say(describeRoundResult(area.room.results.at(-1))),
    3: () => area.say(describeStanding(area.room)),
    4: () => area.say(countdown.describe()),
    5: () => area.say(describeAnswer(area.room)),
  });
  byId("terms").textContent = `${roomTitle(room)} · ${describeRoomTerms(room)}`;
  byId("room-title").textContent = roomTitle(room);
  byId("printed-terms").textContent = `${formatDate(room.at)} · ${describeRoomTerms(room)}`;
  if (room.day) {
    byId("to-new-game").textContent = t("The day’s standings");
    byId("to-new-game", HTMLAnchorElement).hash = "daily";
  }
  return {
    area,
    panel,
    entrance: new Entrance(room, name, feed),
    organiser: organises ? new Organiser(area) : null,
  };
}

/**
 * Put the focus on the board for a player who can now lay tiles, unless they are typing elsewhere.
 * @param {AnswerArea} area
 * @param {boolean} unannounced whether no event has just read the rack out
 */
function welcome(area, unannounced) {
  if (unannounced) announce(`${describeOpening(area.room)} ${t("The question mark lists the keys.")}`);
  if (document.querySelector("dialog[open], #paper input:focus")) return;
  area.board.focus(area.board.focused, { focusVisible: matchMedia("(hover: hover)").matches });
}

/**
 * Tell the reader what has just happened, and bring forward what they need for it.
 * @param {Room} room
 * @param {RoomEvent} event
 * @param {ReturnType<typeof createParts>} parts
 */
function react(room, event, { area, panel, organiser }) {
  switch (event.type) {
    case "start_called":
      // The card that held the focus has gone.
      return area.focusBoard();
    case "round_opened":
      if (room.joined) {
        panel.fold();
        document.getElementById("definitions")?.closest("dialog")?.close();
      }
      if (!area.alone) countdown.ring();
      return announce(describeOpening(room));
    case "paper_awaited":
      closeRoundDialogs();
      if (organiser) panel.open("manage-pane");
      organiser?.slips.focus();
      return announce(describeStage(room));
    case "round_closed":
      closeRoundDialogs();
      if (room.pause_seconds || room.paused) panel.open("round-pane");
      return announce(`${describeRoundResult(room.results.at(-1))} ${describeStanding(room)}.`);
    case "room_paused":
      if (area.rackHidden) byId("resume").focus();
      return announce(t("Paused"));
    case "room_resumed":
      return announce(t("The game goes on."));
    case "time_credited": {
      const span = formatDuration(Math.round(event.credited_ms / 1000));
      return area.say(t("The server was unavailable, so the clock gets {span} back.", { span }));
    }
    case "room_ended":
      closeRoundDialogs();
      // The controls of play have gone, and would take the focus with them.
      if (!byId("board").contains(document.activeElement)) byId("to-replay").focus({ preventScroll: true });
      return announce(`${describeStage(room)}. ${describeStanding(room)}.`);
  }
}

function closeRoundDialogs() {
  for (const dialog of ROUND_DIALOGS) byId(`${dialog}-dialog`, HTMLDialogElement).close();
}
