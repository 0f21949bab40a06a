import "../dom/loaded.js";
import { ask, closeDialogs } from "../dom/dialogs.js";
import { onFileDropped } from "../dom/drop.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { recallCheck, recallLevel, recallLexicon } from "../lobby/choices.js";
import { enableSharing } from "../lobby/device.js";
import { showGoingsOn, showMyGames } from "../lobby/games.js";
import { enableInvitations } from "../lobby/invitations.js";
import { Pools } from "../lobby/pools.js";
import { Search } from "../lobby/search.js";
import { api, asRefusal } from "../net/api.js";
import { lobby } from "../net/lobby.js";
import { queue } from "../net/queue.js";
import { load, throttled } from "../net/retry.js";
import { enter } from "../net/seat.js";
import { NameField } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { keepFile } from "../storage/file.js";
import { isolated, t } from "../text/translate.js";

/** @import { Terms } from "../net/api.js" */

const REFRESH_MS = 5000;

const name = new NameField((player) => {
  byId("my-name").textContent = player ? isolated(player.name) : t("Guest");
});
const level = recallLevel();
const search = new Search(({ lexicon, rules, clock }) => playBot({ lexicon, rules, clock }));
recallCheck("meet-bots", false);
recallCheck("club-rules", false);
onFileDropped(async (file) => {
  if (await keepFile(file)) location.assign("/replay#file");
  else byId("problem").textContent = t("This file cannot be opened from here. Try it on the replay page.");
});

const [me, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const lexicon = recallLexicon(lexicons);
name.know(me);
if (me?.account) recallCheck("rated", true);
byId("to-sign-up").dataset.shown = `${!me?.account}`;

byId("playing-as", HTMLButtonElement).disabled = false;
byId("playing-as").onclick = () => {
  if (name.me?.account) return location.assign("/account");
  byId("new-name", HTMLInputElement).value = name.me?.name ?? "";
  ask("rename-dialog");
  byId("new-name", HTMLInputElement).select();
};
onSubmit("rename", (fields) => name.signIn(fields.name).then(closeDialogs));
onSubmit("play-computer", () => {
  const rules = byId("club-rules", HTMLInputElement).checked ? "club" : "classic";
  return playBot({ lexicon: lexicon.value, rules });
});
enableInvitations(name);
enableSharing(name);
const pools = new Pools(async (pool) => {
  await name.signIn();
  search.follow(await queue.enter(pool, byId("meet-bots", HTMLInputElement).checked));
});

const refresh = throttled(showLists, 250);
const refreshInSight = () => document.hidden || search.waiting || refresh();
lexicon.addEventListener("change", refresh);
byId("rated").addEventListener("change", refresh);
document.addEventListener("visibilitychange", refreshInSight);
setInterval(refreshInSight, REFRESH_MS);
refresh();

// A player whose opponent never came is sent back here, and is still in the queue.
const standing = me && (await queue.poll().catch((error) => void asRefusal(error)));
if (standing?.status === "waiting" && !search.waiting) search.follow(standing);

/** @param {Terms} terms */
async function playBot(terms) {
  await name.signIn();
  await enter(await api.createGame({ ...terms, bots: [level()] }));
}

/** Each list stands alone: with the queue down, one can still reach one's games. */
async function showLists() {
  const orNothing = (/** @type {unknown} */ error) => void asRefusal(error);
  const [mine, games, sizes] = await Promise.all([
    name.me ? lobby.myGames().catch(orNothing) : [],
    lobby.watchable().catch(orNothing),
    queue.pools().catch(orNothing),
  ]);
  const seekers = sizes ? pools.show(sizes, name.me?.account ?? false) : [];
  if (mine) showMyGames(mine, name.me?.id);
  if (games)
    showGoingsOn(
      seekers,
      games.filter(({ players }) => players.every(({ id }) => id !== name.me?.id)),
    );
  byId("offline").hidden = Boolean(mine && games);
  byId("goings-on").dataset.stage = "ready";
}
