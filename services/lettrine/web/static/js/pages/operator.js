// The operator's pages. The address names the view, as `#health` or `#report=ID`.

import "../dom/loaded.js";
import { closeDialogs } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { focusHeading } from "../dom/patch.js";
import { showStep } from "../dom/steps.js";
import { asRefusal } from "../net/api.js";
import { operator } from "../net/operator.js";
import { showActivity } from "../operator/activity.js";
import { showHealth } from "../operator/health.js";
import { showLexicons } from "../operator/lexicons.js";
import { showPlayerCard } from "../operator/player_card.js";
import { showPlayers } from "../operator/players.js";
import { showRecord } from "../operator/record.js";
import { listReports, showReport, showReports } from "../operator/reports.js";
import { showSignUps } from "../operator/sign_ups.js";
import { followFragment } from "../site/fragment.js";
import { identify } from "../site/navigation.js";
import { returnAfterSigningIn } from "../site/returning.js";
import { explain } from "../text/refusals.js";

/** @type {Record<string, (id: string) => Promise<unknown>>} */
const VIEWS = {
  reports: showReports,
  report: showReport,
  activity: showActivity,
  players: showPlayers,
  player: showPlayer,
  "sign-ups": showSignUps,
  lexicons: showLexicons,
  health: showHealth,
  record: () => showRecord(),
};

const root = byId("operator");
let wanted = { view: "reports", id: "" };
/** Views load one after another, so that a slow answer never puts one player's buttons under another's report. */
let loading = Promise.resolve();

returnAfterSigningIn();
const me = await identify({ notice: false });
byId("sign-in").hidden = Boolean(me?.account);
if (me?.operator) {
  byId("sections").hidden = false;
  followFragment(open);
  for (const button of root.querySelectorAll("[data-refresh], #try-again"))
    button.addEventListener("click", refresh);
  byId("report-status").onchange = refresh;
} else enter("refused");

/** @param {URLSearchParams} fragment */
function open(fragment) {
  const view = Object.keys(VIEWS).find((each) => fragment.has(each)) ?? "reports";
  wanted = { view, id: fragment.get(view) ?? "" };
  for (const link of byId("sections").querySelectorAll("a"))
    link.setAttribute("aria-current", `${[`#${view}`, `#${view}s`].includes(link.hash)}`);
  closeDialogs();
  enter("loading");
  refresh();
}

function refresh() {
  const asked = wanted;
  loading = loading.then(async () => {
    if (asked !== wanted) return;
    const step = await VIEWS[asked.view](asked.id).then(() => asked.view, explainFailure);
    if (asked === wanted) enter(step);
  });
}

/** @param {unknown} error */
function explainFailure(error) {
  const refusal = asRefusal(error);
  byId("failure").textContent = explain(refusal);
  return ["forbidden", "unauthenticated"].includes(refusal.code) ? "refused" : "failed";
}

/** @param {string} step */
function enter(step) {
  showStep(step);
  root.dataset.view = step;
  // The row that led here has gone, and the focus with it.
  const first = root.querySelector("section:not([hidden])");
  if (first && wanted.id && !first.contains(document.activeElement)) focusHeading(first);
}

/** @param {string} id */
async function showPlayer(id) {
  showPlayerCard(await operator.player(id), () => showRecord(id));
  await Promise.all([listReports("player-reports", { player: id }), showRecord(id)]);
}
