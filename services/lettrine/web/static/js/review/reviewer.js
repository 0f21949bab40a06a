import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { asRefusal } from "../net/api.js";
import { channel } from "../net/channel.js";
import { followReview } from "../net/reviews.js";
import { contestInPlay, explainContest } from "../site/aids_switch.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { Coach } from "./coach.js";
import { mistakesOf, showChances, showSummary } from "./summary.js";

/** @import { Review, Subject } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */
/** @import { Contest } from "../site/aids_switch.js" */
/** @import { Retry } from "./retry.js" */

/** The review of one sheet, from asking for it to showing each of its results. */
export class Reviewer {
  #viewer;
  #subject;
  #coach;
  /** @type {Review | null} the latest that has findings */
  #review = null;
  /** @type {Contest | null} */
  #contest = null;
  /** @type {number | null} the step that the review itself opened on, and may still change for a worse */
  #openedOn = null;
  #open = false;
  /** Whether the advice is yet to be scrolled to. Once is enough: later results must not move the page. */
  #unseen = false;
  #news = "";
  #started = false;
  #dismissed = false;

  /**
   * @param {Viewer} viewer
   * @param {Subject} subject
   * @param {Retry} retry
   */
  constructor(viewer, subject, retry) {
    this.#viewer = viewer;
    this.#subject = subject;
    this.#coach = new Coach(viewer, retry);
    byId("review-again").onclick = () => this.#start();
    this.#draw();
  }

  /** @param {boolean} open whether the review's pane is */
  show(open) {
    this.#open = this.#unseen = open;
    // The last step is seldom a turn, and would have nothing to show.
    if (open && this.#viewer.step === this.#viewer.sheet.entries.length) this.#openedOn = this.#viewer.step;
    this.#draw();
    if (open && this.#contest) byId("review-off").scrollIntoView({ block: "nearest" });
    else if (open) this.#start();
  }

  /** @param {Contest | null} contest */
  switchAids(contest) {
    this.#contest = contest;
    byId("review-off").replaceChildren(...(contest ? explainContest(contest) : []));
    this.#draw();
    if (contest) byId("review-off").scrollIntoView({ block: "nearest" });
    if (this.#open && !contest) this.#start();
  }

  /** Another sheet has taken the page. */
  dismiss() {
    this.show(false);
    this.#dismissed = true;
  }

  async #start() {
    if (this.#started) return;
    this.#started = true;
    const bar = byId("review-progress", HTMLProgressElement);
    bar.removeAttribute("value");
    this.#say(t("Looking for the best move of each turn…"), false);
    if (await contestInPlay()) {
      this.#started = false;
      return;
    }
    try {
      for await (const review of followReview(this.#subject)) {
        if (this.#dismissed) return;
        if (review.status === "failed") return this.#fail(t("The review could not be finished."));
        if (review.done && review.done < review.total) bar.value = review.done / review.total;
        else bar.removeAttribute("value");
        if (review.players?.length) this.#take(review);
      }
    } catch (error) {
      const refusal = asRefusal(error);
      /** @type {Record<string, string>} */
      const reasons = {
        too_large: t("This game is too long to review."),
        invalid_request: t("A review needs the standard tiles and board."),
      };
      this.#fail(reasons[refusal.code] ?? explain(refusal));
    }
  }

  /** @param {Review} review */
  #take(review) {
    if (JSON.stringify(review) === JSON.stringify(this.#review)) return;
    this.#review = review;
    this.#say(t("First results. Taking a closer look at the hardest turns…"), false);
    if (review.status === "done") announce(t("The review is ready."));
  }

  #draw() {
    if (this.#dismissed) return;
    const review = this.#contest ? null : this.#review;
    const shown = this.#open ? review : null;
    const seat = this.#ownSeat();
    byId("reviewing").hidden = Boolean(this.#contest) || review?.status === "done";
    byId("reviewed").hidden = !review;
    showSummary(this.#viewer, review);
    showChances(this.#viewer, shown, seat ?? 0);
    this.#coach.show(shown, this.#open && !this.#contest ? this.#news : "");
    if (shown) this.#openOnWorstTurn(shown, seat);
    if (this.#unseen && !byId("coach").hidden) this.#coach.bringIntoView();
    this.#unseen &&= byId("coach").hidden;
  }

  /**
   * @param {Review} review
   * @param {number | null} seat
   */
  #openOnWorstTurn(review, seat) {
    if (this.#openedOn !== this.#viewer.step || this.#coach.engaged) return;
    const loss = (/** @type {Review["turns"][number]} */ turn) => turn.equity_lost ?? 0;
    const own = review.turns.filter((turn) => (seat ?? turn.seat) === turn.seat);
    const worst = mistakesOf(review, seat)[0] ?? own.sort((a, b) => loss(b) - loss(a))[0];
    if (!worst) return;
    this.#openedOn = worst.entry + 1;
    this.#viewer.go(this.#openedOn);
  }

  /** The reader's seat; or else that of the one person among bots, or of the one who noted their racks. */
  #ownSeat() {
    const { players } = this.#viewer.sheet;
    const own = players.findIndex(({ id }) => id && id === channel.me);
    const people = [...players.keys()].filter(
      (seat) => !players[seat].id?.startsWith("bot-") && this.#review?.players[seat].accuracy !== null,
    );
    return own >= 0 ? own : people.length === 1 ? people[0] : null;
  }

  /** @param {string} why */
  #fail(why) {
    this.#started = false;
    this.#say(why, true);
  }

  /**
   * @param {string} text
   * @param {boolean} failed
   */
  #say(text, failed) {
    if (this.#dismissed) return;
    if (text !== this.#news) byId("review-news").textContent = text;
    this.#news = text;
    byId("review-progress").hidden = failed;
    byId("review-again").hidden = !failed;
    this.#draw();
  }
}
