import "../dom/loaded.js";
import { copyOnPress } from "../dom/copy_button.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { keepingFocus, patch } from "../dom/patch.js";
import { asRefusal } from "../net/api.js";
import { channel } from "../net/channel.js";
import { load } from "../net/retry.js";
import { syncTime } from "../net/time.js";
import { OVERVIEW_LINES, TournamentFeed } from "../net/tournament_feed.js";
import { tournamentPath, tournaments } from "../net/tournaments.js";
import { NameField } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { returnAfterSigningIn } from "../site/returning.js";
import { t } from "../text/translate.js";
import { showCorrections } from "../tournaments/correcting.js";
import { crossTable } from "../tournaments/cross_table.js";
import { Director } from "../tournaments/director.js";
import { Entry } from "../tournaments/entry.js";
import { Heading } from "../tournaments/heading.js";
import { showPairings } from "../tournaments/pairings.js";
import { standingsTable } from "../tournaments/standings.js";

/** @import { Me } from "../net/api.js" */
/** @import { Shown } from "../net/tournament_feed.js" */
/** @import { Tournament } from "../net/tournaments.js" */

const id = decodeURIComponent(location.pathname.split("/")[2]);
const root = byId("tournament");

returnAfterSigningIn();
try {
  follow(...(await Promise.all([load(() => tournaments.view(id)), identify()])));
} catch (error) {
  showRefusal(asRefusal(error).code);
}

/**
 * @param {Tournament} first
 * @param {Me | null} me
 */
function follow(first, me) {
  const feed = new TournamentFeed(first, {
    changed: (shown) => keepingFocus(() => show(shown)),
    connection(connected) {
      byId("offline").hidden = connected;
    },
    refused: showRefusal,
  });
  const name = new NameField((player) => {
    channel.open(player);
    feed.reader = player?.id ?? "";
  });
  const heading = new Heading(first);
  const entry = new Entry(first, feed, name);
  /** @type {Director | undefined} */
  let director;
  name.setPlayer(me);
  enableSharing(feed);
  if (first.starts_at || first.format === "arena") syncTime();

  /** @param {Shown} shown */
  function show(shown) {
    const { tournament, standings, corrections } = shown;
    const waiting = tournament.status === "waiting";
    if (tournament.director === me?.id) director ??= new Director(shown, feed);
    heading.show(shown);
    entry.show(shown);
    director?.show(shown);
    showPairings(shown, director?.drafts ?? null);
    patch(byId("standings"), standingsTable(shown, Boolean(director)));
    patch(byId("cross-table"), crossTable(shown));
    showCorrections(shown);
    byId("standings-title").textContent = waiting ? t("Players") : t("Standings");
    byId("cross-table-card").hidden = byId("exports").hidden = !tournament.round;
    byId("more-standings").hidden = standings.length >= tournament.players;
    onPress("more-standings", () => feed.want({ standings: standings.length + OVERVIEW_LINES }));
    onPress("more-corrections", () => feed.want({ corrections: corrections.length + 1 }));
    byId("round").onchange = () => {
      const round = Number(byId("round", HTMLSelectElement).value);
      feed.want({ round: round === tournament.round && tournament.format !== "arena" ? null : round });
    };
    root.dataset.status = tournament.status;
    root.hidden = false;
    byId("loading").hidden = true;
  }
}

/** @param {TournamentFeed} feed */
function enableSharing(feed) {
  const link = byId("link", HTMLInputElement);
  link.value = location.origin + tournamentPath(id);
  link.onfocus = () => link.select();
  copyOnPress(byId("copy"), link);
  for (const format of ["tsh", "tou"]) {
    onPress(`export-${format}`, () => tournaments.save(id, format), {
      too_large: t("This tournament has too many rounds for such a file."),
    });
  }
  for (const part of ["pairings", "standings", "cross-table"]) {
    onPress(`print-${part}`, async () => {
      if (part !== "pairings") await feed.want({ standings: Number.POSITIVE_INFINITY });
      root.dataset.printed = part;
      print();
    });
  }
  addEventListener("afterprint", () => delete root.dataset.printed);
}

/** @param {string} code */
function showRefusal(code) {
  root.hidden = byId("loading").hidden = true;
  byId(code === "forbidden" ? "members-only" : "missing").hidden = false;
}
