import "../dom/loaded.js";
import { announce } from "../dom/announce.js";
import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { enableMenu } from "../dom/menu.js";
import { setTitle } from "../dom/title.js";
import { isUnaided } from "../model/challenges.js";
import { isLongWait, seatOf } from "../model/game.js";
import { evolveTable } from "../model/table.js";
import { api, gamePath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { follow, lookAt } from "../net/feed.js";
import { withRetries } from "../net/retry.js";
import { serverNow } from "../net/time.js";
import { offerNotifications } from "../notifications/offer.js";
import { keepSubscribed } from "../notifications/push.js";
import { showNotificationSwitch } from "../notifications/switch.js";
import { CallOff } from "../panels/call_off.js";
import { Chat } from "../panels/chat.js";
import { Clocks } from "../panels/clocks.js";
import { showHistory } from "../panels/history.js";
import { NameField } from "../panels/name.js";
import { showPlayers } from "../panels/players.js";
import { Rematch } from "../panels/rematch.js";
import { offerReport } from "../panels/reporting.js";
import { SeatRatings } from "../panels/seat_ratings.js";
import { showTournamentGame } from "../panels/tournament_game.js";
import { showTracking } from "../panels/unseen.js";
import { WaitingRoom } from "../panels/waiting_room.js";
import { alertTurn, clearAlertsOnReturn } from "../play/alerts.js";
import { enableDragging } from "../play/dragging.js";
import { enableKeys } from "../play/keys.js";
import { PlayArea } from "../play/play_area.js";
import { followDueGames } from "../site/due_games.js";
import { noticeOffers } from "../site/offers.js";
import { returnAfterSigningIn } from "../site/returning.js";
import { enableSettings } from "../site/settings.js";
import { keepEvidence } from "../storage/evidence.js";
import { copySharedSeats, sharedSeats } from "../storage/shared_seats.js";
import { formatDuration } from "../text/clocks.js";
import {
  describeClocks,
  describeLastTurn,
  describeRack,
  describeScores,
  describeStatus,
  describeTerms,
  describeTurn,
} from "../text/narration.js";
import { t } from "../text/translate.js";
import { defineWords } from "../words/asking.js";

/** @import { GameEvent } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Table } from "../model/table.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("game");
const name = new NameField((me) => {
  channel.open(me);
  if (me) keepSubscribed();
});
const waitingRoom = new WaitingRoom(id, name, () => socket.connect());
/** @type {PlayArea | undefined} */
let playArea;
/** @type {Table | null} */
let table = null;
/** @type {Chat | undefined} */
let chat;
/** @type {Rematch | undefined} */
let rematch;
/** @type {Promise<import("../panels/house_words.js").HouseWords> | undefined} */
let houseWords;
/** Until the game has loaded, the page cannot know which offers it has its own buttons for. */
let loaded = false;
const clocks = new Clocks();
const ratings = new SeatRatings(showTable);
const refreshNotices = noticeOffers((offer) => !loaded || offer.id === id || Boolean(rematch?.owns(offer)));
// On a slow link, each request that waits for another delays the board.
const firstLook = lookAt(id, () => byId("offline").removeAttribute("hidden"));
const tokens = await sharedSeats(id);
const handover =
  tokens &&
  new (await import("../play/handover.js")).Handover(id, tokens, {
    redraw: (game) => show(game, null),
    reconnect: () => socket.connect(),
  });

const callOff = new CallOff(
  () => (handover ? handover.callOff() : api.callOff(id)),
  () => playArea?.focusBoard(),
);

const socket = follow(
  id,
  {
    identified: (me) => name.setPlayer(me),
    changed: show,
    connection(connected) {
      byId("offline").hidden = connected;
    },
    table(frame) {
      if (handover) return;
      table = evolveTable(table, frame);
      if (frame.type === "proposed_word") houseWords?.then((panel) => panel.renew(frame.word));
      showTable();
      refreshNotices();
    },
    missing() {
      root.hidden = byId("offline").hidden = true;
      byId("missing").hidden = false;
      loaded = true;
      refreshNotices();
      withRetries(api.me).then((me) => name.setPlayer(me));
    },
  },
  firstLook,
);

for (const link of ["to-replay", "final-score-to-replay"]) {
  byId(link, HTMLAnchorElement).href = `${gamePath(id)}/replay`;
}
byId("final-score-to-review", HTMLAnchorElement).href = `${gamePath(id)}/replay#review`;
enableMenu();
enableSettings();
followDueGames(id);
offerNotifications(() => playArea?.focusBoard());
clearAlertsOnReturn(id);
returnAfterSigningIn();
byId("show-aids").onclick = async () => {
  const [aids, area] = [await import("../panels/aids.js"), playArea];
  if (area) aids.openAids(area.game, () => wordTerms(area));
};
byId("show-settings").onclick = () => {
  showNotificationSwitch();
  showDialog("settings-dialog");
};
byId("show-keys").onclick = () => showDialog("keys-dialog");
byId("show-final-score").onclick = () => showDialog("final-score-dialog");
byId("show-history").onclick = () => {
  showDialog("history-dialog");
  byId("history-copy").scrollTop = byId("history-copy").scrollHeight;
};

/**
 * @param {Game} followed
 * @param {GameEvent | null} newEvent
 */
function show(followed, newEvent) {
  const [game, seat] = handover?.visibleGame(followed) ?? [followed, seatOf(followed, name.me?.id)];
  if (seat !== null) keepEvidence(game, seat);
  if (handover) copySharedSeats(id, game.status);
  playArea ??= createPlayArea(game);
  const wasPlaying = playArea.playing;
  playArea.show(game, seat, newEvent);
  const watching = game.status === "playing" && !playArea.playing;
  root.dataset.stage = !watching ? game.status : handover ? "handover" : "watching";
  setTitle(describeStatus(game, seat));
  byId("bag").textContent = `${game.bag}`;
  byId("terms").textContent = byId("terms-copy").textContent = describeTerms(game, Boolean(handover));
  byId("rated").hidden = !game.setup.rated;
  byId("hint").hidden =
    isUnaided(game.setup) || game.players.some(({ bot }, other) => other !== seat && !bot);
  root.dataset.dealt = `${game.players.some(({ tiles }) => tiles > 0)}`;
  root.dataset.seated = `${seat !== null}`;
  root.dataset.idle = `${playArea.playing && !handover && isLongWait(game, seat)}`;
  showWatching(watching && seat === null && !handover);
  offerReport(id, handover ? [] : game.players, name.me?.id);
  waitingRoom.show(game, seat);
  showTournamentGame(game, seat);
  showTracking(game);
  showTable();
  loaded = true;
  refreshNotices();
  showHistory(byId("history"), game);
  showHistory(byId("history-copy"), game);
  if (game.ending) fillFinalScore(game, seat, newEvent?.type === "game_ended");
  if (byId("aids-dialog", HTMLDialogElement).open)
    import("../panels/aids.js").then((aids) => aids.showUnseen(game));
  const ownChallenge = newEvent?.type === "challenged" && newEvent.seat === seat;
  if (newEvent && !ownChallenge && playArea.playing && game.toMove === seat && game.since === newEvent.at)
    alertTurn(id, describeLastTurn(game));
  if (newEvent) announceEvent(game, seat, newEvent);
  if (playArea.playing && !wasPlaying) welcomePlayer(playArea, newEvent === null);
  if (game.status === "finished" && seat === null) socket.close();
}

/** @param {boolean} unseated whether the reader only watches a game in play */
function showWatching(unseated) {
  const panel = byId("watching");
  if (unseated && panel.hidden) announce(t("You are watching this game."));
  panel.hidden = !unseated;
}

/** Show the players with their presence and clocks, the chat and any offer. */
function showTable() {
  if (!playArea) return;
  const { game, seat } = playArea;
  showPlayers(byId("players"), game, seat, table?.connected, ratings.of(game));
  clocks.show(game, seat);
  callOff.show(game, playArea.playing ? seat : null, table?.call_off);
  if (seat === null || handover) return;
  const area = playArea;
  if (table?.proposed_words)
    houseWords ??= import("../panels/house_words.js").then(
      ({ HouseWords }) => new HouseWords(area, proposeWord),
    );
  houseWords?.then((panel) => panel.show(table?.proposed_words ?? []));
  if (table && game.players.some(({ bot }, other) => other !== seat && !bot)) {
    chat ??= new Chat(id, name.me?.muted_until);
    chat.show(game, seat, table.chat);
  }
  if (game.status !== "finished" || game.tournament) return;
  rematch ??= new Rematch(game, refreshNotices);
  rematch.follow(table?.rematch ?? null);
}

/** @param {string} word */
function proposeWord(word) {
  return handover ? handover.acceptWord(word) : api.proposeWord(id, word);
}

/** @param {PlayArea} playArea */
function wordTerms({ game, playing }) {
  const { lexicon, language, rated } = game.setup;
  // Guests who share a device have no channel to turn aids off. Between two turns, whoever looks is a player.
  const unaided = isUnaided(game.setup) && (playing || root.dataset.stage === "handover");
  const why = rated
    ? t("The word checker is off during your rated games.")
    : t("The word checker is off while words can be challenged.");
  return { lexicon, language, houseWords: game.houseWords.map(({ word }) => word), off: unaided ? why : "" };
}

/** @param {Game} game */
function createPlayArea(game) {
  const created = new PlayArea(
    game,
    (turn, number) => (handover ? handover.send(turn, number) : socket.send({ ...turn, turn: number })),
    proposeWord,
  );
  created.shared = Boolean(handover);
  defineWords(
    created.board,
    () => wordTerms(created),
    (square) => created.asksMeaning(square),
  );
  enableDragging(root, created);
  enableKeys(created, () => created.game.status !== "waiting", {
    "-": () => created.swap(),
    "!": () => created.challenge(),
    "+": () => (document.getElementById("ask-word") ?? byId("accept-word")).click(),
    1: () => created.say(created.playing ? created.describeRack() : t("No rack is shown.")),
    2: () => created.say(describeLastTurn(created.game)),
    3: () => created.say(describeScores(created.game)),
    4: () => created.say(describeClocks(created.game, serverNow())),
    5: () => byId("show-aids").click(),
  });
  return created;
}

/**
 * Put the focus on the board for a player whose game has just started or loaded.
 * @param {PlayArea} playArea
 * @param {boolean} firstShowing whether no event has said how the game stands
 */
function welcomePlayer(playArea, firstShowing) {
  playArea.board.focus(playArea.board.focused, { focusVisible: matchMedia("(hover: hover)").matches });
  if (firstShowing) announce(`${describeStatus(playArea.game, playArea.seat)}. ${playArea.describeRack()}`);
  announce(t("The question mark lists the keys."));
}

/**
 * Tell the reader what has just happened.
 * @param {Game} game
 * @param {number | null} seat
 * @param {GameEvent} newEvent
 */
function announceEvent(game, seat, newEvent) {
  if (newEvent.type === "clock_credited") {
    const span = formatDuration(Math.round(newEvent.credited_ms / 1000));
    return playArea?.say(t("The server was unavailable, so the clock gets {span} back.", { span }));
  }
  if (newEvent.type === "word_accepted")
    return playArea?.say(t("{word} is accepted, and can be played in this game.", { word: newEvent.word }));
  if (newEvent.type === "game_aborted") closeDialogs();
  // Whoever was stood up is back in the queue, and it is the lobby that takes them to their next game.
  const stoodUp =
    newEvent.type === "game_aborted" &&
    newEvent.reason !== "agreed" &&
    game.setup.origin === "match" &&
    seat !== null;
  if (stoodUp && !waitingRoom.cancelled) return location.replace("/");
  const turn = game.history.at(-1);
  if (turn === newEvent) announce(describeTurn(game, turn));
  if ("rack" in newEvent && newEvent.rack) announce(describeRack([...newEvent.rack]));
  // The last join and the last turn say nothing of the state, which comes with the next event.
  const full = game.players.filter(({ joined }) => joined).length === game.setup.seats;
  const between = game.status === "waiting" ? full : game.status === "playing" && game.toMove === null;
  if (!between) announce(describeStatus(game, seat));
  if (newEvent.type === "game_ended") {
    announce(describeScores(game));
    closeDialogs();
  }
}

/**
 * @param {Game} game
 * @param {number | null} seat
 * @param {boolean} hasJustEnded
 */
async function fillFinalScore(game, seat, hasJustEnded) {
  (await import("../panels/final_score.js")).showFinalScore(game, seat);
  if (hasJustEnded) showDialog("final-score-dialog");
}
