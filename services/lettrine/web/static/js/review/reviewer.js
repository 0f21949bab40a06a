import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { asRefusal } from "../net/api.js";
import { awaitReview } from "../net/reviews.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { BestMoves } from "./best.js";
import { showSummary } from "./summary.js";

/** @import { Review, Subject } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */

/** The review pane of one sheet, from asking for the review to showing it. */
export class Reviewer {
  #viewer;
  #subject;
  #started = false;
  #dismissed = false;

  /**
   * @param {Viewer} viewer
   * @param {Subject} subject
   */
  constructor(viewer, subject) {
    this.#viewer = viewer;
    this.#subject = subject;
    byId("reviewing").hidden = false;
    byId("reviewed").hidden = true;
    byId("review-again").onclick = () => this.start();
  }

  /** Ask for the review, unless that is done. */
  async start() {
    if (this.#started) return;
    this.#started = true;
    const bar = byId("review-progress", HTMLProgressElement);
    bar.removeAttribute("value");
    this.#say(t("Looking for the best move of each turn…"), false);
    try {
      const review = await awaitReview(this.#subject, ({ done, total }) => {
        if (done && !this.#dismissed) bar.value = done / total;
      });
      if (review.status === "done") this.#show(review);
      else this.#fail(t("The review could not be finished."));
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

  /** Another sheet has taken the page. */
  dismiss() {
    this.#dismissed = true;
  }

  /** @param {Review} review */
  #show(review) {
    if (this.#dismissed) return;
    const viewer = this.#viewer;
    const best = new BestMoves(viewer, review.turns);
    showSummary(viewer, review);
    byId("reviewing").hidden = true;
    byId("reviewed").hidden = false;
    viewer.onStep = (step) => best.show(step);
    // The last step is seldom a turn, and would have nothing to show.
    const atEnd = viewer.step === viewer.sheet.entries.length && !byId("review-pane").hidden;
    const costliest = [...review.turns].sort((a, b) => b.missed - a.missed)[0];
    if (atEnd && costliest && costliest.entry + 1 !== viewer.step) viewer.go(costliest.entry + 1);
    else best.show(viewer.step);
    announce(t("The review is ready."));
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
    byId("review-news").textContent = text;
    byId("review-progress").hidden = failed;
    byId("review-again").hidden = !failed;
  }
}
