import { announce } from "../dom/announce.js";
import { byId, closestToTarget, element } from "../dom/elements.js";
import { formatTime } from "../text/clocks.js";
import { plain } from "../text/letters.js";
import { formatList, t, tn } from "../text/translate.js";

/** @import { Question } from "../net/words.js" */

/** @typedef {{ question: Question, found: string[], milliseconds: number }} Attempt */

const TICK_MS = 250;
const WARNING_MS = 5000;

/** Asks one question at a time. Its field keeps the focus throughout, so a phone keeps its keyboard up. */
export class Questions {
  #field = byId("guess", HTMLInputElement);
  /** @type {Question} */
  #question = { letters: "", words: [], seconds: 0, missed: null };
  /** @type {string[]} */
  #found = [];
  /** @type {(() => void) | null} ends the question, while it is being asked */
  #end = null;
  /** @type {(() => void) | null} goes on, while an answer is shown */
  #next = null;

  constructor() {
    const field = this.#field;
    field.oninput = () => this.#hear();
    byId("answering").onsubmit = (event) => {
      event.preventDefault();
      if (this.#next) this.#next();
      else if (this.#typed) this.#refuse();
    };
    byId("answering").addEventListener("keydown", ({ key }) => key === "Escape" && this.#end?.());
    byId("move-on").onclick = ({ detail: clicks }) => {
      if (this.#next) this.#next();
      // A double click on "Continue" must not give up the next question unseen.
      else if (clicks < 2) this.#end?.();
    };
    byId("mix").onclick = () => {
      const tiles = [...byId("drawn").children];
      while (tiles.length) byId("drawn").append(...tiles.splice(Math.random() * tiles.length, 1));
    };
    byId("drawn").onclick = (event) => {
      const tile = closestToTarget(event, ".tile");
      if (!tile) return;
      const { letter = "" } = tile.dataset;
      const at = this.#typed.lastIndexOf(letter);
      const without = this.#typed.slice(0, at) + this.#typed.slice(at + 1);
      field.value = tile.matches(".lifted") ? without : this.#typed + letter;
      this.#hear();
    };
    for (const id of ["drawn", "mix", "move-on"]) byId(id).onmousedown = (event) => event.preventDefault();
  }

  get #typed() {
    return plain(this.#field.value).replace(/\s/g, "");
  }

  /**
   * @param {Question} question
   * @param {boolean} timed
   * @returns {Promise<Attempt>} once all its words are found, its time is up, or the player gives up
   */
  async ask(question, timed) {
    const { letters, words, seconds } = question;
    const since = performance.now();
    const clock = byId("time-left", HTMLProgressElement);
    this.#question = question;
    this.#found = [];
    this.#field.value = "";
    byId("move-on").textContent = t("Give up");
    byId("move-on").classList.remove("primary");
    byId("drawn").style.setProperty("--tiles", `${letters.length}`);
    byId("drawn").setAttribute("aria-label", [...letters].join(", "));
    byId("drawn").replaceChildren(
      ...[...letters].map((letter) => element("span", { class: "tile", "data-letter": letter })),
    );
    this.#showFound();
    announce(`${[...letters].join(", ")}. ${tn("{n} word to find", "{n} words to find", words.length)}.`);
    clock.hidden = byId("seconds-left").hidden = !timed;
    const tick = () => {
      const left = seconds * 1000 - (performance.now() - since);
      clock.value = left / (seconds * 1000);
      clock.classList.toggle("low", left < WARNING_MS);
      byId("seconds-left").textContent = formatTime(Math.max(left, 0));
      if (timed && left <= 0) this.#end?.();
    };
    const ticking = setInterval(tick, TICK_MS);
    tick();
    await new Promise((resolve) => {
      this.#end = () => resolve(null);
    });
    this.#end = null;
    clearInterval(ticking);
    // Without the clock, a slow answer is still a right one.
    const milliseconds = Math.round(Math.min(performance.now() - since, seconds * 1000));
    return { question, found: this.#found, milliseconds };
  }

  /**
   * Say how the question went. Words that were missed stay up until the player goes on.
   * @param {Attempt} attempt
   */
  async conclude({ question, found }) {
    const missed = question.words.filter((word) => !found.includes(word));
    if (!missed.length) return say(t("Well done: {words}.", { words: formatList(found) }), "gain");
    say(t("You missed {words}.", { words: formatList(missed) }), "loss");
    byId("move-on").textContent = t("Continue");
    byId("move-on").classList.add("primary");
    await new Promise((resolve) => {
      this.#next = () => resolve(null);
    });
    this.#next = null;
    say("");
  }

  /** A right word counts as soon as its last letter is typed. */
  #hear() {
    const typed = this.#typed;
    const { letters, words } = this.#question;
    if (!this.#end) return;
    if (words.includes(typed) && !this.#found.includes(typed)) {
      this.#found.push(typed);
      this.#field.value = "";
      if (this.#found.length === words.length) return this.#end();
      say(t("Yes, {word}!", { word: typed }), "gain");
    } else if (typed.length === letters.length) this.#explain();
    this.#showFound();
  }

  #refuse() {
    this.#explain();
    this.#field.value = "";
    this.#showFound();
  }

  #explain() {
    const word = this.#typed;
    if (this.#found.includes(word)) say(t("You have already found {word}.", { word }));
    else if ([...word].sort().join("") === this.#question.letters)
      say(t("No, not {word}.", { word }), "loss");
    else say(t("Use each of the letters once."), "loss");
  }

  #showFound() {
    const left = this.#question.words.length - this.#found.length;
    byId("to-find").textContent = tn("{n} word to find", "{n} words to find", left);
    byId("found-so-far").textContent = this.#found.join(" ");
    let typed = this.#typed;
    for (const tile of byId("drawn").querySelectorAll("span")) {
      const { letter = "" } = tile.dataset;
      tile.classList.toggle("lifted", typed.includes(letter));
      typed = typed.replace(letter, "");
    }
  }
}

/**
 * @param {string} news
 * @param {string} [tone]
 */
function say(news, tone = "") {
  byId("drill-news").replaceChildren(element("b", { class: tone }, news));
}
