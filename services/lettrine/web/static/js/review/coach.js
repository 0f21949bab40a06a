import { positionOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId, closestToTarget, element } from "../dom/elements.js";
import { patch } from "../dom/patch.js";
import { preview } from "../model/preview.js";
import { snapshotAt } from "../model/sheet.js";
import { positionAt, scoringOf, setupOf } from "../replay/position.js";
import { choiceButton, choiceHeadings, keyOf, tilesLaid } from "../study/choices.js";
import { describeChoice, describeLostChances, describeMethod, describeReason } from "../text/advice.js";
import { describeProgress, describeStep } from "../text/entries.js";
import { points } from "../text/narration.js";
import { t } from "../text/translate.js";
import { costIsInChances } from "./loss.js";
import { mistakesOf } from "./summary.js";

/** @import { WeighedTurn } from "../net/analyses.js" */
/** @import { Review, ReviewedTurn } from "../net/reviews.js" */
/** @import { Viewer } from "../replay/viewer.js" */
/** @import { Retry } from "./retry.js" */

/** Advice on the current turn. The answer to a mistake stays hidden until it is found or asked for. */
export class Coach {
  /** Whether the reader has acted on any advice, and so must not be taken to another turn. */
  engaged = false;
  #viewer;
  #retry;
  /** @type {Review | null} */
  #review = null;
  /** @type {Set<number>} the entries whose answer has been given */
  #answered = new Set();
  /** @type {WeighedTurn | null} on the board in place of what was played */
  #previewed = null;
  /** What to say of the reader's last try, before the previewed turn. */
  #praise = "";
  /** What to say while there is no review to go by. */
  #news = "";

  /**
   * @param {Viewer} viewer
   * @param {Retry} retry
   */
  constructor(viewer, retry) {
    this.#viewer = viewer;
    this.#retry = retry;
    viewer.onStep = () => {
      retry.stop();
      this.#previewed = null;
      this.#praise = "";
      const advice = this.#draw();
      if (this.#turn?.reason) announce(advice);
    };
    byId("retry").onclick = () => this.#tryAgain();
    byId("show-answer").onclick = () => this.#answer();
    byId("next-mistake").onclick = () => {
      this.engaged = true;
      viewer.go((this.#nextMistake?.entry ?? 0) + 1);
      this.#keepFocus();
    };
    byId("choices").onclick = (event) => {
      const key = closestToTarget(event, "button")?.dataset.key;
      if (!key || !this.#turn?.played) return;
      const choice = this.#turn.choices.find((each) => keyOf(each) === key);
      const backToPlayed = [this.#turn.played, this.#previewed].some((each) => each && keyOf(each) === key);
      this.#preview(backToPlayed ? null : (choice ?? null));
    };
  }

  /**
   * @param {Review | null} review
   * @param {string} news why there is none yet; with neither, the advice goes away
   */
  show(review, news) {
    const altered = this.#retry.active || this.#previewed;
    this.#review = review;
    this.#news = review ? "" : news;
    byId("coach").hidden = !review && !news;
    byId("replay").toggleAttribute("data-coached", !byId("coach").hidden);
    if (!review && altered) this.#viewer.redraw();
    else if (!this.#retry.active) this.#draw();
  }

  /** On a phone, the pane's name that was pressed is a screen below the board. */
  bringIntoView() {
    scrollTo(0, 0);
    byId("coach").scrollIntoView({ block: "nearest" });
  }

  get #turn() {
    return this.#review?.turns.find(({ entry }) => entry === this.#viewer.step - 1);
  }

  /** The same player's next costliest, or anybody's costliest from a step that is no turn. */
  get #nextMistake() {
    const turn = this.#turn;
    const mistakes = this.#review ? mistakesOf(this.#review, turn?.seat ?? null) : [];
    const next = mistakes[((turn ? mistakes.indexOf(turn) : -1) + 1) % mistakes.length];
    return next === turn ? undefined : next;
  }

  async #tryAgain() {
    const turn = this.#turn;
    if (!turn || !this.#review) return;
    this.engaged = true;
    this.#previewed = null;
    this.#showChoices(turn, false);
    const outcome = await this.#retry.attempt(this.#viewer, this.#review.lexicon, turn);
    if (!outcome) return;
    this.#viewer.redraw();
    if (outcome === "left") this.#keepFocus();
    else this.#answer(outcome === "gave_up" ? undefined : outcome);
  }

  /** @param {WeighedTurn} [found] the reader's own, if it is as good as the best */
  #answer(found) {
    const turn = this.#turn;
    if (!turn) return;
    const same = found && keyOf(found) === keyOf(turn.choices[0]);
    this.#answered.add(turn.entry);
    const praise = same
      ? t("Well done: that is the best move!")
      : t("Well done: that is as good as the best!");
    this.#preview(found ?? turn.choices[0], found ? praise : "");
    this.#keepFocus();
  }

  /**
   * @param {WeighedTurn | null} choice null for what was played
   * @param {string} [praise]
   */
  #preview(choice, praise = "") {
    const { sheet, step, board } = this.#viewer;
    this.engaged = true;
    this.#previewed = choice;
    this.#praise = praise;
    const before = snapshotAt(sheet, step - 1).board;
    const tiles = choice ? tilesLaid(choice) : [];
    const trial = { tiles, cursor: null, preview: preview(before, tiles, scoringOf(sheet)) };
    board.show(
      choice ? positionOf({ setup: setupOf(sheet), board: before }, [], trial) : positionAt(sheet, step),
    );
    announce(this.#draw());
    byId("board").scrollIntoView({ block: "nearest" });
  }

  /** @returns {string} the advice, as it would be spoken */
  #draw() {
    const turn = this.#turn;
    const secret = Boolean(turn?.reason) && !this.#answered.has(turn?.entry ?? -1);
    const { tone, title, detail } = this.#advise(turn);
    byId("coach").dataset.tone = tone;
    patch(byId("advice"), element("b", {}, title), " ", element("span", {}, detail));
    byId("retry").hidden = !turn?.reason;
    byId("retry").classList.toggle("primary", secret);
    byId("show-answer").hidden =
      !turn?.choices.length || (!secret && (this.#previewed !== null || isBest(turn)));
    byId("next-mistake").hidden = secret || !this.#nextMistake;
    byId("next-mistake").classList.toggle("primary", Boolean(turn?.reason));
    this.#showChoices(turn, !secret);
    return `${title} ${detail}`;
  }

  /** @param {ReviewedTurn | undefined} turn */
  #advise(turn) {
    const { sheet, step } = this.#viewer;
    const [shown, best] = [this.#previewed, turn?.choices[0]];
    if (shown && best) {
      const title = keyOf(shown) === keyOf(best) ? t("The best move") : t("Another choice");
      return { tone: "good", title: this.#praise || title, detail: describeChoice(shown) };
    }
    const played = describeStep(sheet, step);
    if (!turn) return { tone: "", title: this.#news || describeProgress(sheet, step), detail: played };
    const number = t("Turn {turn}", { turn: turn.turn });
    if (turn.reason) {
      const detail = `${played} ${describeReason(turn.reason)}`;
      const values = { turn: turn.turn, points: points(Math.round(turn.equity_lost ?? 0)) };
      return { tone: "mistake", title: t("Turn {turn} cost about {points}", values), detail };
    }
    if (!best) {
      const why = t("Without the whole rack, this turn cannot be judged.");
      return { tone: "", title: number, detail: `${played} ${why}` };
    }
    const verdict = isBest(turn) ? t("The best move") : t("A sound move");
    return { tone: "good", title: `${number} · ${verdict}`, detail: played };
  }

  /**
   * @param {ReviewedTurn | undefined} turn
   * @param {boolean} shown
   */
  #showChoices(turn, shown) {
    byId("turn-choices").hidden = !shown || !turn?.played;
    if (!shown || !turn?.played || !turn.method) return patch(byId("choices"));
    const [played, pressed] = [keyOf(turn.played), keyOf(this.#previewed ?? turn.played)];
    const listed = turn.choices.some((choice) => keyOf(choice) === played);
    const buttons = [...turn.choices, ...(listed ? [] : [turn.played])].map((choice) =>
      choiceButton(choice, this.#viewer.sheet.language, {
        pressed: keyOf(choice) === pressed,
        tag: keyOf(choice) === played ? t("played") : "",
      }),
    );
    patch(byId("choices"), choiceHeadings(), ...buttons);
    const chances = turn.reason && costIsInChances(turn) && describeLostChances(turn.played, turn.choices[0]);
    byId("choices-method").textContent = [describeMethod(turn.method), chances].filter(Boolean).join(" ");
  }

  /** The button that was pressed may have gone. */
  #keepFocus() {
    const shown = [...byId("coach").querySelectorAll(".advising button:not([hidden])")];
    const next = shown.find((button) => button.matches(".primary")) ?? shown[0] ?? byId("advice");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

/** @param {ReviewedTurn} turn whether what was played lost nothing that would show */
function isBest({ equity_lost }) {
  return Math.round(equity_lost ?? 0) === 0;
}
