import "../dom/loaded.js";
import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { onFileDropped } from "../dom/drop.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { playAlone } from "../duplicate/joining.js";
import { restoreCheck, restoreLevel, restoreLexicon, restoreMenu, restoreRules } from "../lobby/choices.js";
import { enableSharing } from "../lobby/device.js";
import { showMyGames, showPublicGames } from "../lobby/games.js";
import { enableInvitations } from "../lobby/invitations.js";
import { Pools } from "../lobby/pools.js";
import { Search } from "../lobby/search.js";
import { clockOf, enableTerms, rulesOf } from "../lobby/terms.js";
import { showBoardInPlay, showDailyGame } from "../lobby/today.js";
import { accounts } from "../net/accounts.js";
import { api, orNothing } from "../net/api.js";
import { channel } from "../net/channel.js";
import { lobby } from "../net/lobby.js";
import { queue } from "../net/queue.js";
import { load, throttled } from "../net/retry.js";
import { joinAndOpen } from "../net/seat.js";
import { NameField } from "../panels/name.js";
import { showDailyPuzzle } from "../puzzles/daily_card.js";
import { identify } from "../site/navigation.js";
import { unfinishedRoomRows } from "../site/room_rows.js";
import { keepFile } from "../storage/file.js";
import { copySharedSeats } from "../storage/shared_seats.js";
import { bidiIsolate, t } from "../text/translate.js";

/** @import { PastGame } from "../net/accounts.js" */
/** @import { Terms } from "../net/api.js" */

const REFRESH_MS = 5000;
/** What lies under the reader's games waits for them so as not to move, but no longer than this. */
const PATIENCE_MS = 2000;

const name = new NameField((player) => {
  channel.open(player);
  byId("my-name").textContent = player ? bidiIsolate(player.name) : t("Guest");
});
const level = restoreLevel();
const search = new Search(({ lexicon, rules, clock }) => playBot({ lexicon, rules, clock }));
restoreCheck("meet-bots", false);
restoreRules();
for (const menu of ["round-seconds", "bot-clock", "bot-challenge", "pool-challenge"]) restoreMenu(menu);
enableTerms();
onFileDropped(async (file) => {
  if (await keepFile(file)) location.assign("/replay#file");
  else byId("problem").textContent = t("This file cannot be opened from here. Try it on the replay page.");
});

const [me, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const lexicon = restoreLexicon(lexicons);
name.setPlayer(me);
lexicon.addEventListener("change", showToday);
showToday();
if (me?.account) restoreCheck("rated", true);
byId("to-sign-up").dataset.shown = `${!me?.account}`;

byId("playing-as", HTMLButtonElement).disabled = false;
byId("playing-as").onclick = () => {
  if (name.me?.account) return location.assign("/account");
  byId("new-name", HTMLInputElement).value = name.me?.name ?? "";
  showDialog("rename-dialog");
  byId("new-name", HTMLInputElement).select();
};
onSubmit("rename", (fields) => name.signIn(fields.name).then(closeDialogs));
onSubmit("play-computer", (fields) => {
  const rules = rulesOf(fields.rules, fields.challenge);
  return playBot({ lexicon: lexicon.value, rules, clock: clockOf(fields) });
});
onSubmit("play-alone", async ({ seconds }) => {
  await name.signIn();
  await playAlone({ lexicon: lexicon.value, seconds: Number(seconds) || null });
});
enableInvitations(name);
enableSharing(name);
const pools = new Pools(async (pool) => {
  await name.signIn();
  const ticket = await queue.enter(pool, byId("meet-bots", HTMLInputElement).checked);
  byId("pool-dialog", HTMLDialogElement).close();
  search.follow(ticket);
});

/** @type {"loading" | "loaded" | "failed"} */
let publicLists = "loading";
/** @type {HTMLElement[] | null} */
let roomRows = me ? null : [];
/** @type {PastGame[]} */
let past = [];
setTimeout(
  () => byId("home").dataset.stage === "loading" && byId("home").setAttribute("data-stage", "late"),
  PATIENCE_MS,
);
channel.onChange(showOwnList);
showOwnList();
if (me) loadOwnLists(me.id);
// A page that the Back button brings out of the browser's cache would lack the game just begun.
addEventListener("pageshow", ({ persisted }) => persisted && name.me && loadOwnLists(name.me.id));

const refresh = throttled(showPublicLists, 250);
const refreshIfVisible = () => document.hidden || search.waiting || refresh();
lexicon.addEventListener("change", refresh);
for (const id of ["rated", "pool-challenge"]) byId(id).addEventListener("change", refresh);
document.addEventListener("visibilitychange", refreshIfVisible);
setInterval(refreshIfVisible, REFRESH_MS);
refresh();

// A player whose opponent never came is sent back here, and is still in the queue.
const ticket = me && (await queue.poll().catch(orNothing));
if (ticket?.status === "waiting" && !search.waiting) search.follow(ticket);

/** @param {Terms} terms */
async function playBot(terms) {
  await name.signIn();
  await joinAndOpen(await api.createGame({ ...terms, bots: [level()] }));
}

/** Each list stands alone: with the queue down, one can still see the games. */
async function showPublicLists() {
  const [games, sizes] = await Promise.all([
    lobby.watchable().catch(orNothing),
    queue.pools().catch(orNothing),
  ]);
  const seekers = sizes ? pools.show(sizes, name.me?.account ?? false) : [];
  const watchable = games?.filter(({ players }) => players.every(({ id }) => id !== name.me?.id));
  if (watchable) showPublicGames(seekers, watchable);
  showBoardInPlay(watchable ?? []);
  publicLists = games ? "loaded" : "failed";
  showListsState();
}

function showToday() {
  showDailyGame(lexicon.value, me?.account ?? false);
  showDailyPuzzle(lexicons[lexicon.selectedIndex].language);
}

/** @param {string} player */
async function loadOwnLists(player) {
  const [rooms, history] = await Promise.all([
    unfinishedRoomRows(),
    accounts.history(player, "").catch(orNothing),
  ]);
  roomRows = rooms;
  past = history?.games ?? past;
  showOwnList();
}

function showOwnList() {
  if (channel.loaded || !channel.me) showMyGames(roomRows ?? [], channel.me ? past : []);
  for (const { id, status } of channel.games.values()) copySharedSeats(id, status);
  showListsState();
}

function showListsState() {
  byId("offline").hidden = publicLists !== "failed" && !channel.down;
  const settled = publicLists !== "loading" && roomRows && (channel.loaded || channel.down || !channel.me);
  if (settled) byId("home").dataset.stage = "ready";
}
