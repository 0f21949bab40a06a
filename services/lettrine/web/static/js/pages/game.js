import "../dom/loaded.js";
import { announce } from "../dom/announce.js";
import { ask, closeDialogs } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { seatOf } from "../model/game.js";
import { api, gamePath } from "../net/api.js";
import { follow } from "../net/feed.js";
import { backoffMs, pause, persistently } from "../net/retry.js";
import { Clocks } from "../panels/clocks.js";
import { showHistory } from "../panels/history.js";
import { Invitation } from "../panels/invitation.js";
import { NameField } from "../panels/name.js";
import { showPlayers } from "../panels/players.js";
import { showReckoning } from "../panels/reckoning.js";
import { alertTurn, enableAlerts } from "../play/alerts.js";
import { Company } from "../play/company.js";
import { enableDragging } from "../play/dragging.js";
import { Handover } from "../play/handover.js";
import { enableKeys } from "../play/keys.js";
import { Table } from "../play/table.js";
import { keepEvidence } from "../storage/evidence.js";
import { remembered } from "../storage/games.js";
import { tellSpan } from "../text/clocks.js";
import { tellLastTurn, tellRack, tellScores, tellState, tellTerms, tellTurn } from "../text/narration.js";
import { tellChange, tellRating } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { GameEvent, RatingChange } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("game");
const name = new NameField();
const invitation = new Invitation(id, name, () => live.connect());
/** @type {Table | undefined} */
let table;
/** @type {Promise<RatingChange[]> | undefined} */
let ratings;
const clocks = new Clocks();
const company = new Company(id, () => table && showStanding(table.game, table.seat));
const { tokens } = remembered(id);
const handover =
  tokens && new Handover(id, tokens, { redraw: (game) => show(game, null), reconnect: () => live.connect() });

const live = follow(id, {
  identified: (me) => name.know(me),
  changed: show,
  connection(connected) {
    byId("offline").hidden = connected;
    if (connected) company.refresh();
  },
  nudge: company.refresh,
  missing() {
    root.hidden = byId("offline").hidden = true;
    byId("missing").hidden = false;
  },
});

for (const link of ["to-replay", "reckoning-to-replay"]) {
  byId(link, HTMLAnchorElement).href = `${gamePath(id)}/replay`;
}
byId("reckoning-to-review", HTMLAnchorElement).href = `${gamePath(id)}/replay#review`;
enableAlerts();
byId("show-aids").onclick = async () =>
  table && (await import("../panels/aids.js")).openAids(table.game, table.playing);
byId("show-keys").onclick = () => ask("keys-dialog");
byId("show-reckoning").onclick = () => ask("reckoning-dialog");
byId("show-history").onclick = () => {
  ask("history-dialog");
  byId("history-copy").scrollTop = byId("history-copy").scrollHeight;
};

/**
 * @param {Game} followed
 * @param {GameEvent | null} news
 */
function show(followed, news) {
  const [game, seat] = handover?.sight(followed) ?? [followed, seatOf(followed, name.me?.id)];
  if (seat !== null) keepEvidence(game, seat);
  table ??= layTable(game);
  const wasPlaying = table.playing;
  table.show(game, seat, news);
  const onlooking = game.status === "playing" && !table.playing;
  root.dataset.stage = !onlooking ? game.status : handover ? "handover" : "watching";
  document.title = `${tellState(game, seat)} · Lettrine`;
  byId("bag").textContent = `${game.bag}`;
  byId("terms").textContent = byId("terms-copy").textContent = tellTerms(game);
  byId("rated").hidden = !game.setup.rated;
  byId("hint").hidden = game.setup.rated || game.players.some(({ bot }, other) => other !== seat && !bot);
  root.dataset.seated = `${seat !== null}`;
  if (!handover) company.know(game, seat);
  invitation.show(game, seat);
  showStanding(game, seat);
  showHistory(byId("history"), game);
  showHistory(byId("history-copy"), game);
  showReckoning(byId("reckoning"), game, seat, null);
  if (byId("aids-dialog", HTMLDialogElement).open)
    import("../panels/aids.js").then((aids) => aids.showUnseen(game));
  if (news && table.playing && game.toMove === seat && game.since === news.at) alertTurn(tellLastTurn(game));
  if (news) report(game, seat, news);
  if (table.playing && !wasPlaying) greet(table, news === null);
  if (game.ending && game.setup.rated) showRatings(game, seat);
  if (game.status === "finished" && seat === null) live.close();
}

/**
 * @param {Game} game
 * @param {number | null} seat
 */
function showStanding(game, seat) {
  showPlayers(byId("players"), game, seat, company.connected);
  clocks.show(game, seat);
}

/**
 * @param {Game} game
 * @param {number | null} seat
 */
async function showRatings(game, seat) {
  ratings ??= awaitRatings();
  const changes = await ratings;
  showReckoning(byId("reckoning"), game, seat, changes);
  if (seat === null) return;
  const change = changes[seat];
  announce(
    t("Your rating is now {rating} ({change}).", {
      rating: tellRating(change.after),
      change: tellChange(change),
    }),
  );
}

/** A game is rated a moment after its end, when it is archived. */
async function awaitRatings() {
  for (let asked = 0; ; asked++) {
    const changes = await persistently(() => api.ratings(id));
    if (changes) return changes;
    await pause(backoffMs(asked));
  }
}

/** @param {Game} game */
function layTable(game) {
  const laid = new Table(game, (turn, number) => (handover ?? live).send(turn, number));
  enableDragging(root, laid);
  enableKeys(laid);
  return laid;
}

/**
 * Set a player who has just come to the table to the board.
 * @param {Table} table
 * @param {boolean} untold whether no event has said how the game stands
 */
function greet(table, untold) {
  table.board.focus(table.board.focused, { focusVisible: matchMedia("(hover: hover)").matches });
  if (untold) announce(`${tellState(table.game, table.seat)}. ${table.tellRack()}`);
  announce(t("The question mark lists the keys."));
}

/**
 * Tell the reader what has just happened.
 * @param {Game} game
 * @param {number | null} seat
 * @param {GameEvent} news
 */
function report(game, seat, news) {
  if (news.type === "clock_credited") {
    const span = tellSpan(Math.round(news.credited_ms / 1000));
    return table?.say(t("The server was unavailable, so the clock gets {span} back.", { span }));
  }
  // Whoever was stood up is back in the queue, and keeps that place only by asking from the lobby.
  const stoodUp = news.type === "game_aborted" && game.setup.origin === "match" && seat !== null;
  if (stoodUp && !invitation.cancelled) return location.replace("/");
  const turn = game.history.at(-1);
  if (turn === news) announce(tellTurn(game, turn));
  if ("rack" in news && news.rack) announce(tellRack([...news.rack]));
  // The last join and the last turn say nothing of the state, which comes with the next event.
  const full = game.players.filter(({ joined }) => joined).length === game.setup.seats;
  const between = game.status === "waiting" ? full : game.status === "playing" && game.toMove === null;
  if (!between) announce(tellState(game, seat));
  if (news.type === "game_ended") {
    announce(tellScores(game));
    closeDialogs();
    ask("reckoning-dialog");
  }
}
