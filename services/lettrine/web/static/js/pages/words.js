import "../dom/loaded.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { restoreLexicon } from "../lobby/choices.js";
import { api } from "../net/api.js";
import { load } from "../net/retry.js";
import { keepHash } from "../replay/address.js";
import { contestInPlay, explainContest, onAidsSwitched } from "../site/aids_switch.js";
import { identify } from "../site/navigation.js";
import { plain } from "../text/letters.js";
import { t } from "../text/translate.js";
import { defineWrittenWords } from "../words/asking.js";
import { Finder } from "../words/finder.js";

const form = byId("finder", HTMLFormElement);
const letters = byId("letters", HTMLInputElement);
const kinds = [...form.querySelectorAll("input")].filter(({ name }) => name === "kind");
const finder = new Finder();

const [, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const menu = restoreLexicon(lexicons);
defineWrittenWords(() => ({ lexicon: menu.value, language: lexicons[menu.selectedIndex].language }));
onSubmit(
  "search",
  async ({ kind }) => {
    const search = { lexicon: menu.value, kind, letters: plain(letters.value).replace(/\s/g, "") };
    keepHash(`#${new URLSearchParams(search)}`);
    await finder.show(search);
    // On a phone the keyboard would hide the words.
    if (matchMedia("(hover: none)").matches) letters.blur();
    byId("found-count").scrollIntoView({ block: "nearest" });
  },
  {
    invalid_request: t(
      "Give 1 to 15 letters, with a question mark for any letter. Only a pattern takes a star.",
    ),
  },
);
for (const choice of [menu, ...kinds]) choice.addEventListener("change", search);
letters.oninput = allowAnotherSearch;
for (const button of form.querySelectorAll("button")) {
  if (!button.dataset.sign) continue;
  // The field keeps the focus, and a phone its keyboard.
  button.onpointerdown = (event) => event.preventDefault();
  button.onclick = () => {
    letters.setRangeText(
      button.dataset.sign ?? "",
      letters.selectionStart ?? 0,
      letters.selectionEnd ?? 0,
      "end",
    );
    letters.focus();
  };
}
addEventListener("hashchange", openAddress);
await contestInPlay();
onAidsSwitched((contest) => {
  byId("finder-fields", HTMLFieldSetElement).disabled = contest !== null;
  byId("why-off").replaceChildren(...(contest ? explainContest(contest) : []));
  if (contest) finder.clear();
  else openAddress();
});

/** Search again for the letters in the field, if there are any. */
function search() {
  const { meaning = "", example = "" } = kinds.find(({ checked }) => checked)?.dataset ?? {};
  byId("kind-meaning").textContent = meaning;
  byId("any-run").hidden = !example.includes("*");
  letters.placeholder = example;
  finder.clear();
  allowAnotherSearch();
  if (letters.value.trim() && letters.matches(":enabled")) form.requestSubmit();
}

/** A search that is under way is for the old choice, and must not hold the next one up. */
function allowAnotherSearch() {
  byId("search").removeAttribute("aria-busy");
}

function openAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const lexicon = asked.get("lexicon") ?? menu.value;
  letters.value = asked.get("letters") ?? letters.value;
  for (const kind of kinds) kind.checked ||= kind.value === asked.get("kind");
  if (lexicons.some(({ name }) => name === lexicon)) {
    menu.value = lexicon;
    return search();
  }
  finder.clear();
  byId("found-count").textContent = t(
    "The link’s lexicon is gone, or is for a club’s members. Choose another.",
  );
}
