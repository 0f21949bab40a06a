import { announce } from "../dom/announce.js";
import { ask, closeDialogs } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { seatOf } from "../model/game.js";
import { gamePath } from "../net/api.js";
import { follow } from "../net/feed.js";
import { showHistory } from "../panels/history.js";
import { Invitation } from "../panels/invitation.js";
import { NameField } from "../panels/name.js";
import { showPlayers } from "../panels/players.js";
import { showReckoning } from "../panels/reckoning.js";
import { enableDragging } from "../play/dragging.js";
import { enableKeys } from "../play/keys.js";
import { Table } from "../play/table.js";
import { keepEvidence } from "../storage/evidence.js";
import { tellRack, tellScores, tellState, tellTerms, tellTurn } from "../text/narration.js";

/** @import { GameEvent } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("game");
const name = new NameField();
const invitation = new Invitation(id, name, () => live.connect());
/** @type {Table | undefined} */
let table;

const live = follow(id, {
  identified: (me) => name.know(me),
  changed: show,
  connection(connected) {
    byId("offline").hidden = connected;
  },
  missing() {
    root.hidden = byId("offline").hidden = true;
    byId("missing").hidden = false;
  },
});

for (const link of ["to-replay", "reckoning-to-replay"]) {
  byId(link, HTMLAnchorElement).href = `${gamePath(id)}/replay`;
}
byId("show-keys").onclick = () => ask("keys-dialog");
byId("show-reckoning").onclick = () => ask("reckoning-dialog");
byId("show-history").onclick = () => {
  ask("history-dialog");
  byId("history-copy").scrollTop = byId("history-copy").scrollHeight;
};

/**
 * @param {Game} game
 * @param {GameEvent | null} news
 */
function show(game, news) {
  const seat = seatOf(game, name.me?.id);
  if (seat !== null) keepEvidence(game, seat);
  table ??= layTable(game);
  table.show(game, seat, news);
  root.dataset.stage = game.status === "playing" && !table.playing ? "watching" : game.status;
  document.title = `${tellState(game, seat)} · Lettrine`;
  byId("bag").textContent = `${game.bag}`;
  byId("terms").textContent = tellTerms(game);
  invitation.show(game, seat);
  showPlayers(byId("players"), game, seat);
  showHistory(byId("history"), game);
  showHistory(byId("history-copy"), game);
  showReckoning(byId("reckoning"), game, seat);
  if (news) report(game, seat, news);
}

/** @param {Game} game */
function layTable(game) {
  const laid = new Table(game, (turn, number) => live.send(turn, number));
  enableDragging(root, laid);
  enableKeys(laid);
  return laid;
}

/**
 * Tell the reader what has just happened.
 * @param {Game} game
 * @param {number | null} seat
 * @param {GameEvent} news
 */
function report(game, seat, news) {
  const turn = game.history.at(-1);
  if (turn === news) announce(tellTurn(game, turn));
  if ("rack" in news && news.rack) announce(tellRack([...news.rack]));
  // The turn that ends a game names nobody to move, and the verdict comes with the next event.
  if (game.status !== "playing" || game.toMove !== null) announce(tellState(game, seat));
  if (news.type === "game_started") table?.board.focus(table.board.focused);
  if (news.type === "game_ended") {
    announce(tellScores(game));
    closeDialogs();
    ask("reckoning-dialog");
  }
}
