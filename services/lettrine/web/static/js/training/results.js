// A finished drill: its answers, and what they mean.

import { byId, element } from "../dom/elements.js";
import { asRefusal, gamePath } from "../net/api.js";
import { contestInPlay, explainContest, onAidsSwitched } from "../site/aids_switch.js";
import { points } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { listSenses, lookUp } from "../words/senses.js";

/** @import { WordTerms } from "../words/asking.js" */
/** @import { Attempt } from "./questions.js" */

onAidsSwitched((contest) => {
  byId("why-off").replaceChildren(...(contest ? explainContest(contest) : []));
  if (contest) for (const meaning of byId("answers").querySelectorAll(".meaning")) meaning.replaceChildren();
});

/**
 * @param {Attempt[]} attempts
 * @param {WordTerms} terms
 */
export async function showResults(attempts, terms) {
  const isRight = (/** @type {Attempt} */ { question, found }) => found.length === question.words.length;
  const right = attempts.filter(isRight);
  byId("drill-score").textContent = t("Your score: {right} out of {all}", {
    right: right.length,
    all: attempts.length,
  });
  const missedFirst = [...attempts.filter((attempt) => !isRight(attempt)), ...right];
  byId("answers").replaceChildren(...missedFirst.map(writeAttempt));
  if (await contestInPlay()) return;
  for (const meaning of byId("answers").querySelectorAll("div")) {
    lookUp(meaning.dataset.word ?? "", terms).then(
      (checked) => byId("why-off").hasChildNodes() || meaning.append(listSenses(checked, terms.language, 1)),
      (error) => meaning.append(explain(asRefusal(error))),
    );
  }
}

/** @param {Attempt} attempt */
function writeAttempt({ question: { letters, words, missed }, found }) {
  const item = element("li", {}, element("h3", { translate: "no" }, letters));
  if (missed) {
    const where = t("In your game, {word} would have scored {points}.", {
      word: missed.word.toUpperCase(),
      points: points(missed.score),
    });
    const href = `${gamePath(missed.game)}/replay#turn=${missed.turn}`;
    item.append(element("a", { class: "link", href }, where));
  }
  for (const word of words) {
    const [tone, verdict] = found.includes(word) ? ["gain", t("found")] : ["loss", t("missed")];
    const button = element("button", { type: "button", "data-define": word, translate: "no" }, word);
    item.append(
      element("p", { class: "answer" }, button, " ", element("span", { class: `tag ${tone}` }, verdict)),
      element("div", { class: "meaning", "data-word": word }),
    );
  }
  return item;
}
