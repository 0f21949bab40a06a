import "../dom/loaded.js";
import { confirmed } from "../dom/confirm.js";
import { byId, element } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { restoreLexicon } from "../lobby/choices.js";
import { api, asRefusal, gamePath, orNothing } from "../net/api.js";
import { channel } from "../net/channel.js";
import { randomToken } from "../net/random.js";
import { load } from "../net/retry.js";
import { training } from "../net/words.js";
import { currentPlayer } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { explain } from "../text/refusals.js";
import { formatMoment, t, tn } from "../text/translate.js";
import { Questions } from "../training/questions.js";
import { showResults } from "../training/results.js";
import { Wishes } from "../training/wishes.js";
import { defineWrittenWords } from "../words/asking.js";

/** @import { Drill } from "../net/words.js" */
/** @import { Attempt } from "../training/questions.js" */

const root = byId("training");
const [, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const menu = restoreLexicon(lexicons);
const wishes = new Wishes(menu);
const questions = new Questions();
const terms = () => ({ lexicon: menu.value, language: lexicons[menu.selectedIndex].language });

defineWrittenWords(terms);
onSubmit("start", start);
onPress("again", start);
onPress("review-due", () => {
  wishes.choose("due");
  return start();
});
onPress("forget", async () => {
  const cost = t("The words that you have practised in this lexicon will no longer come back for review.");
  if (!(await confirmed(t("Start afresh?"), cost, t("Start afresh")))) return;
  await training.forget(menu.value).then(showDeck);
  enter("choosing", "start");
});
byId("choose-drill").onclick = () => {
  enter("choosing", "start");
  showDeck();
};
menu.addEventListener("change", showDeck);
await showDeck();
root.dataset.stage = "choosing";

/**
 * @param {"choosing" | "asking" | "results"} stage
 * @param {string} focused the id of what gets the focus
 */
function enter(stage, focused) {
  root.dataset.stage = stage;
  menu.disabled = stage !== "choosing";
  byId(focused).focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function showDeck() {
  const decks = channel.me ? await training.decks().catch(orNothing) : [];
  const deck = decks?.find(({ lexicon }) => lexicon === menu.value);
  byId("deck").hidden = !deck;
  if (!deck) return;
  byId("review-due").hidden = !deck.due;
  byId("deck-news").textContent = deck.due
    ? tn("{n} question is due for review.", "{n} questions are due for review.", deck.due)
    : t("Your next review is {when}.", { when: formatMoment(deck.next_due) });
}

async function start() {
  byId("no-questions").replaceChildren();
  channel.open(await currentPlayer());
  const [lexicon, wish] = [menu.value, wishes.wish];
  const drill = await load(() => training.drill(lexicon, wish));
  // Meanwhile the player may have chosen another drill, or begun one with another button.
  const stillWanted = lexicon === menu.value && JSON.stringify(wish) === JSON.stringify(wishes.wish);
  if (!stillWanted || root.dataset.stage === "asking") return;
  if (drill.questions.length) return void run(drill);
  wishes.advance(drill.next);
  byId("no-questions").replaceChildren(...explainEmpty(wish.kind, drill));
  enter("choosing", "no-questions");
}

/** @param {Drill} drill */
async function run(drill) {
  /** @type {Attempt[]} */
  const attempts = [];
  /** @type {Promise<unknown>[]} */
  const saving = [];
  byId("drill-news").textContent = byId("unsaved").textContent = "";
  enter("asking", "guess");
  for (const question of drill.questions) {
    const place = { n: attempts.length + 1, all: drill.questions.length };
    byId("question-number").textContent = t("Question {n} of {all}", place);
    const attempt = await questions.ask(question, byId("timed", HTMLInputElement).checked);
    attempts.push(attempt);
    saving.push(save(attempt));
    await questions.conclude(attempt);
  }
  wishes.advance(drill.next);
  showResults(attempts, terms());
  enter("results", "drill-score");
  await Promise.all(saving).then(showDeck);
}

/** @param {Attempt} attempt */
function save({ question, found, milliseconds }) {
  const lexicon = menu.value;
  const answer = { id: randomToken(), letters: question.letters, words: found, milliseconds };
  return load(() => training.answer(lexicon, answer)).catch((error) => {
    byId("unsaved").textContent = `${t("An answer could not be saved.")} ${explain(asRefusal(error))}`;
  });
}

/**
 * @param {string} kind
 * @param {Drill} drill which has no question
 */
function explainEmpty(kind, { unreviewed }) {
  if (kind === "due") return [t("Nothing is due for review. Try another drill.")];
  if (kind !== "missed") return [t("There are no more questions of this kind.")];
  const why = t("No missed word is waiting. They come from the reviews of your games in this lexicon.");
  if (!unreviewed.length) return [why];
  const href = `${gamePath(unreviewed[0])}/replay#review`;
  return [why, " ", element("a", { class: "link", href }, t("Review a recent game"))];
}
