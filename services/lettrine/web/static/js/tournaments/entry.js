import { confirmed } from "../dom/confirm.js";
import { byId } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { restoreCheck } from "../lobby/choices.js";
import { gamePath } from "../net/api.js";
import { tournaments } from "../net/tournaments.js";
import { wakeAudioOnTouch } from "../play/alerts.js";
import { displayName } from "../text/players.js";
import { formatWins } from "../text/tournaments.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Shown, TournamentFeed } from "../net/tournament_feed.js" */
/** @import { Tournament } from "../net/tournaments.js" */
/** @import { NameField } from "../panels/name.js" */

/** The reader's own card: entering, withdrawing, coming back, and their next game. */
export class Entry {
  #name;
  #started = false;

  /**
   * @param {Tournament} tournament
   * @param {TournamentFeed} feed
   * @param {NameField} name
   */
  constructor({ id }, feed, name) {
    this.#name = name;
    const reasons = {
      forbidden: t("You cannot enter. If the director withdrew you, ask them to bring you back."),
      game_full: t("This tournament is full."),
      game_in_progress: t("A round robin takes no new player once it has started."),
      too_early: t("That game is not over. Its player can come back once it is."),
      game_over: t("This tournament is over."),
    };
    const join = async () => feed.noteOwn(await tournaments.order(id, "join"));
    onSubmit("enter", (fields) => name.signIn(fields.name).then(join), reasons);
    onPress("come-back", join, reasons);
    const withdraw = async () => {
      const cost = t("A game that has not started is forfeited. You can come back later.");
      if (this.#started && !(await confirmed(t("Withdraw from the tournament?"), cost, t("Withdraw"))))
        return;
      feed.noteOwn(await tournaments.order(id, "withdraw"));
    };
    onPress("withdraw", withdraw, reasons);
    restoreCheck("round-sound", true);
    wakeAudioOnTouch(() => byId("round-sound", HTMLInputElement).checked);
  }

  /** @param {Shown} shown */
  show(shown) {
    const { tournament, own } = shown;
    const open = tournament.status !== "finished";
    const lacksAccount = tournament.rated && !this.#name.me?.account;
    const admits = open && !own && !(tournament.format === "round_robin" && tournament.status === "playing");
    const game = open && own?.results.find(({ kind }) => kind === "pending")?.game;
    this.#started = tournament.status === "playing";
    byId("entry").hidden = tournament.over_the_board || !(own || admits);
    byId("entry-form").hidden = !admits || lacksAccount;
    byId("name-field").hidden = Boolean(this.#name.me?.account);
    byId("needs-account").hidden = !admits || !lacksAccount;
    byId("withdraw").hidden = byId("sound-choice").hidden = !open || !own?.active;
    byId("come-back").hidden = !open || !own || own.active;
    byId("my-game").hidden = !game;
    if (game) byId("my-game", HTMLAnchorElement).href = gamePath(game);
    const situation = describeSituation(shown);
    if (byId("situation").textContent !== situation) byId("situation").textContent = situation;
    byId("own-line").textContent = own?.games
      ? [
          t("rank {rank}/{players}", { rank: own.rank, players: tournament.players }),
          own.points === null
            ? t("Wins: {wins}", { wins: formatWins(own.wins) })
            : t("Points: {n}", { n: own.points }),
          t("Spread {spread}", { spread: formatSigned(own.spread) }),
        ].join(" · ")
      : "";
  }
}

/** @param {Shown} shown */
function describeSituation({ tournament: { status, format, round }, own, standings }) {
  if (status === "finished") return t("Thank you for playing.");
  if (!own)
    return status === "waiting" ? t("Entries are open.") : t("It has begun, but you can still enter.");
  if (!own.active) {
    return format === "arena" && own.results.at(-1)?.kind === "forfeit"
      ? t("You missed a game, so you are no longer paired. Come back when you are ready.")
      : t("You are withdrawn.");
  }
  if (status === "waiting") return t("You are in. You will be called to your game on any page of this site.");
  const latest = own.results.at(-1);
  if (latest?.kind === "pending") {
    const opponent = standings.find(({ id }) => id === latest.opponent);
    return opponent ? t("You play {name}.", { name: displayName(opponent) }) : t("Your game is ready");
  }
  if (format === "arena") return t("Looking for your next opponent…");
  return latest?.kind === "bye" && latest.round === round
    ? t("You have the bye in this round, which counts as a win.")
    : t("Waiting for the other games of this round to end.");
}
