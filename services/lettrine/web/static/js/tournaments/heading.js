// The top of a tournament's page: its name, its terms and how far it has got.

import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { setTitle } from "../dom/title.js";
import { accounts } from "../net/accounts.js";
import { orNothing, playerPath } from "../net/api.js";
import { clubPath, clubs } from "../net/clubs.js";
import { serverNow } from "../net/time.js";
import { formatTime } from "../text/clocks.js";
import { describeWinners } from "../text/narration.js";
import { displayName } from "../text/players.js";
import { describeProgress, describeTournamentTerms } from "../text/tournaments.js";
import { t, tn } from "../text/translate.js";

/** @import { Shown } from "../net/tournament_feed.js" */
/** @import { Tournament } from "../net/tournaments.js" */

const MOST_WINNERS_NAMED = 3;

export class Heading {
  #tournament;
  #progress = "";

  /** @param {Tournament} tournament */
  constructor(tournament) {
    this.#tournament = tournament;
    setTitle(tournament.name);
    byId("title").textContent = tournament.name;
    setInterval(() => this.#tick(), 500);
    showHosts(tournament);
  }

  /** @param {Shown} shown */
  show({ tournament, standings }) {
    this.#tournament = tournament;
    const winners = standings.filter(({ rank, games }) => rank === 1 && games);
    const isWon = tournament.status === "finished" && winners.length && winners.length <= MOST_WINNERS_NAMED;
    const progress = [
      describeProgress(tournament),
      ...(isWon ? [describeWinners(winners.map(displayName))] : []),
    ].join(" · ");
    if (this.#progress && progress !== this.#progress) announce(progress);
    this.#progress = progress;
    byId("progress").textContent = `${progress} · ${tn("{n} player", "{n} players", tournament.players)}`;
    byId("terms").textContent = describeTournamentTerms(tournament);
    this.#tick();
  }

  #tick() {
    const { status, starts_at, ends_at, over_the_board } = this.#tournament;
    const due = { waiting: starts_at, playing: ends_at, finished: null }[status];
    const leftMs = Math.max((due ?? 0) - serverNow(), 0);
    // Over the board, the start time is only announced.
    byId("countdown").hidden = !due || (over_the_board && !leftMs);
    const time = formatTime(leftMs);
    byId("countdown").textContent =
      status === "playing"
        ? t("Ends in {time}", { time })
        : leftMs
          ? t("Starts in {time}", { time })
          : t("Waiting for two players");
  }
}

/** @param {Tournament} tournament */
async function showHosts({ director, club: clubId }) {
  const [profile, club] = await Promise.all([
    accounts.profile(director).catch(orNothing),
    clubId ? clubs.view(clubId).catch(orNothing) : null,
  ]);
  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    element("a", { class: "link", href }, text);
  byId("hosts").replaceChildren(
    club ? link(clubPath(club.id), club.name) : "",
    profile ? link(playerPath(director), t("Directed by {name}", { name: displayName(profile) })) : "",
  );
}
