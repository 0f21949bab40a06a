import "../dom/loaded.js";
import { Board } from "../board/board.js";
import { layoutOf, positionOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { copyOnPress } from "../dom/copy_button.js";
import { byId, element } from "../dom/elements.js";
import { linkDownloads } from "../duplicate/downloads.js";
import { setupOf } from "../duplicate/equipment.js";
import { rackPicture } from "../duplicate/rack_picture.js";
import { showRound } from "../duplicate/round_pane.js";
import { positionWith, shownTop } from "../duplicate/shown_move.js";
import { sheetTable } from "../duplicate/tables.js";
import { showUnreadable } from "../duplicate/unreadable.js";
import { auditCommand } from "../fairness/command.js";
import { verifyRoom } from "../fairness/room.js";
import { EMPTY_BOARD } from "../model/squares.js";
import { load } from "../net/retry.js";
import { RoomFeed } from "../net/room_feed.js";
import { roomPath, rooms } from "../net/rooms.js";
import { keepHash } from "../replay/address.js";
import { awaitReport, showChecks, showVerdict } from "../replay/findings.js";
import { enablePanes } from "../replay/panes.js";
import { Stepper } from "../replay/stepper.js";
import { remembered } from "../storage/games.js";
import { describeRoomVerdict, ROOM_CHECKS } from "../text/room_findings.js";
import { describeRoomTerms } from "../text/room_terms.js";
import { describeRoundResult, formatDraw } from "../text/rounds.js";
import { t, tn } from "../text/translate.js";
import { defineWords } from "../words/asking.js";

/** @import { Room } from "../duplicate/room.js" */
/** @import { ShownMove } from "../duplicate/shown_move.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("replay");
const stepper = new Stepper();
const openPane = enablePanes(() => {});

linkDownloads(id);
for (const link of ["to-room", "watch"]) byId(link, HTMLAnchorElement).href = roomPath(id);
copyOnPress(byId("copy-command"), byId("command", HTMLTextAreaElement));

const feed = new RoomFeed(id, {
  wantsCounts: () => false,
  changed(room) {
    feed.socket.close();
    if (room.status !== "finished") return showUnreadable(root, "unfinished");
    showRounds(room);
    check();
  },
  connection(connected) {
    byId("offline").hidden = connected;
  },
  unreadable: (reason) => showUnreadable(root, reason),
});

/** @param {Room} room */
function showRounds(room) {
  const setup = setupOf(room);
  const board = new Board(byId("board"), layoutOf(setup));
  defineWords(board, () => room);
  const rounds = room.results.length;
  const roundInAddress = () => Math.min(Number(/^#round=(\d+)$/.exec(location.hash)?.[1] ?? 1), rounds);
  root.dataset.stage = "ready";
  byId("terms").textContent = describeRoomTerms(room);
  byId("sheet").replaceChildren(sheetTable(room, (round) => stepper.go(round)));
  openPane("round-pane");

  /** @param {ShownMove} shown */
  const showMove = (shown) => {
    board.show(positionWith(setup, shown));
    byId("board").scrollIntoView({ block: "nearest" });
  };
  // Left on the board, the focus would keep the arrow keys for its squares.
  board.onPress = () => stepper.focus();
  stepper.onStep = (round) => {
    const result = room.results[round - 1];
    const progress = result ? t("Round {n} of {rounds}", { n: round, rounds }) : t("Before the first round");
    const description = result ? describeRoundResult(result) : "";
    board.show(
      result ? positionWith(setup, shownTop(result)) : positionOf({ setup, board: EMPTY_BOARD }, []),
    );
    byId("draw").replaceChildren(...(result ? [rackPicture(room, result)] : []));
    if (result) showRound(room, result, showMove);
    else byId("round-result").replaceChildren(element("p", { class: "hint" }, t("No round has closed yet.")));
    for (const row of byId("sheet").querySelectorAll("[data-round]")) {
      row.setAttribute("aria-current", `${row.getAttribute("data-round") === `${round}`}`);
    }
    const headline = element("b", {}, progress, result ? ` · ${formatDraw(result)}` : "");
    byId("status").replaceChildren(headline, " ", element("span", {}, description));
    keepHash(`#round=${round}`);
    stepper.describe(`${progress}. ${description}`);
    if (!stepper.focused) announce(`${progress}. ${description}`);
  };
  stepper.start(rounds, roundInAddress());
  addEventListener("hashchange", () => stepper.go(roundInAddress()));
}

/** Hold the log against what this browser saved of the room. */
async function check() {
  const saved = remembered(id);
  const findings = verifyRoom(await load(() => rooms.log(id)), { ...saved, room: id });
  const { verdict, checks, unplayable } = findings;
  const words = describeRoomVerdict(findings);
  showVerdict(verdict, words);
  showChecks(checks, ROOM_CHECKS);
  byId("unplayable").textContent = unplayable
    ? tn("This game had {n} such rack.", "This game had {n} such racks.", unplayable)
    : "";
  // A room's nonce has no seat, and is given only if it had a part in the draws.
  const nonce = checks.nonce.state === "unchecked" ? "" : ` --nonce ${saved.nonce}`;
  byId("command", HTMLTextAreaElement).value =
    auditCommand(location.origin + roomPath(id), saved, null) + nonce;
  announce(words.title);
  if (verdict === "failed") openPane("fairness-pane");
  awaitReport(() => rooms.audit(id));
}
