import "../dom/loaded.js";
import { showMembers } from "../clubs/members.js";
import { showSeasons } from "../clubs/season.js";
import { enableSettings } from "../clubs/settings.js";
import { showWordLists } from "../clubs/word_lists.js";
import { announce } from "../dom/announce.js";
import { confirmed } from "../dom/confirm.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { keepingFocus } from "../dom/patch.js";
import { setTitle } from "../dom/title.js";
import { asRefusal } from "../net/api.js";
import { clubPath, clubs, organises } from "../net/clubs.js";
import { load } from "../net/retry.js";
import { showEvents } from "../site/event_lists.js";
import { identify } from "../site/navigation.js";
import { returnAfterSigningIn } from "../site/returning.js";
import { challengeTerms } from "../text/challenges.js";
import { describeClub } from "../text/clubs.js";
import { describeBonus } from "../text/narration.js";
import { t, tn } from "../text/translate.js";

/** @import { Club } from "../net/clubs.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const code = new URLSearchParams(location.search).get("code");
const me = await identify();
/** @type {Club} */
let club;

returnAfterSigningIn();
byId("sign-in").hidden = Boolean(me?.account);
for (const link of document.querySelectorAll("a")) {
  if (link.hreflang && code) link.search += `&${new URLSearchParams({ code })}`;
}
enableSettings(id, () => club, refresh);
onPress("join", join, {
  forbidden: t("This link no longer works, or the club is full. Ask an organiser."),
});
onPress("leave", leave, { forbidden: t("A club needs an owner. Name another first, or delete the club.") });
byId("new-tournament", HTMLAnchorElement).search = byId("new-evening", HTMLAnchorElement).search =
  `${new URLSearchParams({ club: id })}`;
await refresh();

async function refresh() {
  try {
    club = await load(() => clubs.view(id, code));
    const isMember = club.role !== null && club.role !== "applicant";
    const isOpen = isMember || !club.private;
    if (isOpen) {
      await Promise.all([
        showMembers(club, refresh),
        showEvents((when, after) => clubs.events(id, when, after)),
        showSeasons(club, me?.id),
        isMember && showWordLists(club, refresh),
      ]);
    }
    keepingFocus(() => show(isMember));
    byId("inside").hidden = !isOpen;
  } catch (error) {
    asRefusal(error);
    byId("club").hidden = true;
    byId("missing").hidden = false;
  }
  byId("loading").hidden = true;
}

/** @param {boolean} isMember */
function show(isMember) {
  const { rules, role } = club;
  setTitle(club.name);
  byId("title").textContent = club.name;
  byId("terms").textContent = [
    describeClub(club),
    ...challengeTerms(rules.challenge),
    describeBonus(rules.seven_tile_bonus),
  ].join(" · ");
  byId("description").textContent = club.description;
  byId("needs-account").hidden = Boolean(me?.account);
  byId("join").hidden = !me?.account || isMember || (role === "applicant" && !code);
  byId("join").textContent = code ? t("Join the club") : t("Ask to join");
  byId("applied").hidden = role !== "applicant";
  byId("leave").hidden = !role;
  byId("leave").textContent = isMember ? t("Leave the club") : t("Take back my request");
  if (!isMember) byId("word-lists-card").hidden = true;
  byId("organising").hidden = !organises(club);
  byId("requests").hidden = !club.applicants;
  byId("requests").textContent = tn("{n} request to answer", "{n} requests to answer", club.applicants ?? 0);
  byId("delete").hidden = role !== "owner";
  byId("link", HTMLInputElement).value = club.code
    ? `${location.origin}${clubPath(id)}?code=${club.code}`
    : "";
  byId("club").hidden = false;
}

async function join() {
  const { role } = await clubs.join(id, code);
  announce(role === "applicant" ? byId("applied").textContent : t("You are a member."));
  await refresh();
}

async function leave() {
  if (!me) return;
  const cost = t("Your results stay in its tables.");
  if (club.role !== "applicant" && !(await confirmed(t("Leave this club?"), cost, t("Leave the club"))))
    return;
  await clubs.remove(id, me.id);
  if (club.private) location.assign("/clubs");
  else await refresh();
}
