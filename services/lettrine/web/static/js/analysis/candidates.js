import { announce } from "../dom/announce.js";
import { byId, closestToTarget } from "../dom/elements.js";
import { patch } from "../dom/patch.js";
import { followAnalysis } from "../net/analyses.js";
import { asRefusal, Refusal } from "../net/api.js";
import { contestInPlay } from "../site/aids_switch.js";
import { choiceButton, choiceHeadings, keyOf } from "../study/choices.js";
import { describeAdvice, describeChoice } from "../text/advice.js";
import { t } from "../text/translate.js";
import { questionOf } from "./position.js";

/** @import { Advice, Choice, WeighedTurn } from "../net/analyses.js" */
/** @import { StudiedPosition } from "./position.js" */

/** The longest step that the server takes. */
const MOST_SECONDS = 8;

/** The engine's best turns for a position, which get better as it thinks. */
export class Candidates {
  /** @type {(turn: WeighedTurn) => void} */
  onPick = () => {};
  /** @type {() => void} */
  onAdvice = () => {};
  /** @type {(refusal: Refusal) => void} */
  onRefusal = () => {};
  /** @type {Advice | null} */
  advice = null;
  /** Counts the questions, so that the answers to an earlier one are dropped. */
  #asked = 0;

  constructor() {
    byId("candidates").onclick = (event) => {
      const turn = this.find(closestToTarget(event, "button")?.dataset.key);
      if (turn) this.onPick(turn);
    };
  }

  /** The best turns, and then the one that was tried if it is none of them. */
  get #turns() {
    const { best = [], tried = null } = this.advice ?? {};
    return tried && !best.some((turn) => keyOf(turn) === keyOf(tried)) ? [...best, tried] : best;
  }

  /** @param {string | undefined} key */
  find(key) {
    return this.#turns.find((turn) => keyOf(turn) === key);
  }

  /** @param {string} [news] */
  clear(news = "") {
    this.#asked++;
    this.advice = null;
    this.#say(news, false);
    byId("think-longer").hidden = true;
  }

  /**
   * @param {StudiedPosition} position
   * @param {Choice} [tried]
   * @param {number} [seconds]
   */
  async analyse(position, tried, seconds) {
    const asked = ++this.#asked;
    const longer = byId("think-longer");
    longer.hidden = true;
    longer.onclick = () => {
      byId("candidates-title").focus();
      this.analyse(position, tried, MOST_SECONDS);
    };
    this.#say(t("Looking for moves…"), true);
    if ((await contestInPlay()) || asked !== this.#asked) return;
    try {
      for await (const analysis of followAnalysis({ ...questionOf(position), tried, seconds })) {
        if (asked !== this.#asked) return;
        if (analysis.status === "failed") throw new Refusal({ code: "unavailable" });
        if (!analysis.advice) continue;
        const running = analysis.status === "running";
        this.advice = analysis.advice;
        this.#say(describeAdvice(this.advice, position.scores[0] - position.scores[1]), running);
        longer.hidden = running || this.advice.exact || analysis.seconds >= MOST_SECONDS;
        this.onAdvice();
        if (!running) announce(`${t("The best move")}. ${describeChoice(this.advice.best[0])}`);
      }
    } catch (error) {
      const refusal = asRefusal(error);
      if (asked !== this.#asked) return;
      this.#say("", false);
      longer.hidden = false;
      this.onRefusal(refusal);
    }
  }

  /**
   * @param {string} language the game's
   * @param {Choice | null} chosen
   */
  draw(language, chosen) {
    const [pressed, tried] = [chosen, this.advice?.tried].map((turn) => turn && keyOf(turn));
    const buttons = this.#turns.map((turn) =>
      choiceButton(turn, language, {
        pressed: keyOf(turn) === pressed,
        tag: keyOf(turn) === tried ? t("your try") : "",
      }),
    );
    patch(byId("candidates"), ...(buttons.length ? [choiceHeadings(), ...buttons] : []));
  }

  /**
   * @param {string} news
   * @param {boolean} thinking
   */
  #say(news, thinking) {
    byId("candidates-news").textContent = news;
    byId("thinking").hidden = !thinking;
  }
}
