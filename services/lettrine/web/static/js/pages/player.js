import "../dom/loaded.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { setTitle } from "../dom/title.js";
import { accounts } from "../net/accounts.js";
import { asRefusal, orNothing } from "../net/api.js";
import { load } from "../net/retry.js";
import { identify } from "../site/navigation.js";
import { showPastGames } from "../site/past_games.js";
import { showPastRooms } from "../site/past_rooms.js";
import { showProfileHeader } from "../site/profile_header.js";
import { ratingCard } from "../site/ratings.js";
import { askForReport } from "../site/report.js";
import { showOpponents, showStatistics } from "../site/statistics.js";
import { displayName, levelName } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { Profile } from "../net/accounts.js" */
/** @import { Me } from "../net/api.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);

try {
  const [me, profile] = await Promise.all([identify(), load(() => accounts.profile(id))]);
  await Promise.all([
    showRatings(profile),
    showPastGames(id),
    showPastRooms(id),
    showStatistics(id),
    showOpponents(id, me?.id),
    offerActs(me, profile),
  ]);
  showProfileHeader(profile);
  setTitle(displayName(profile));
  byId("kind").textContent = profile.bot ? t("A program") : profile.account ? t("Member") : t("Guest");
  for (const [count, value] of Object.entries(profile.counts))
    document.getElementById(count)?.append(`${value}`);
  byId("to-account").hidden = me?.id !== id;
  byId("to-invite").hidden = me?.id === id || !profile.account;
  byId("to-invite", HTMLAnchorElement).href = `/#${new URLSearchParams({ challenge: profile.name })}`;
  byId("profile").hidden = false;
} catch (error) {
  asRefusal(error);
  byId("missing").hidden = false;
}
byId("loading").hidden = true;

/** @param {Profile} profile */
async function showRatings({ ratings }) {
  const cards = Object.entries(ratings).map(async ([lexicon, rating]) => {
    // A rating outlives its lexicon, but its chart does not.
    const points = await load(() => accounts.ratingPoints(id, lexicon)).catch(orNothing);
    return ratingCard(lexicon, rating, points ?? []);
  });
  byId("ratings").replaceChildren(...(await Promise.all(cards)));
}

/**
 * @param {Me | null} me
 * @param {Profile} profile
 */
async function offerActs(me, profile) {
  if (me?.id === id || levelName(profile)) return;
  byId("report").hidden = false;
  byId("report").onclick = () => askForReport([profile], { onBlocked: () => offerBlock(true) });
  byId("to-moderate").hidden = !me?.operator;
  byId("to-moderate", HTMLAnchorElement).href = `/operator#${new URLSearchParams({ player: id })}`;
  if (me) offerBlock((await load(accounts.blocks)).some((player) => player.id === id));
}

/** @param {boolean} blocked */
function offerBlock(blocked) {
  byId("block").textContent = blocked ? t("Unblock") : t("Block");
  byId("block").hidden = false;
  onPress("block", async () => {
    await accounts.setBlock(id, !blocked);
    offerBlock(!blocked);
  });
}
