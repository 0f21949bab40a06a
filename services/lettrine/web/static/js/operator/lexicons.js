import { editList } from "../clubs/list_form.js";
import { announce } from "../dom/announce.js";
import { element } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { api } from "../net/api.js";
import { operator } from "../net/operator.js";
import { about } from "../site/rows.js";
import { isClubList, lexiconName } from "../text/narration.js";
import { language, t, tn } from "../text/translate.js";
import { button, joined, showList } from "./parts.js";

/** @import { Lexicon } from "../net/api.js" */

onPress("new-list", () => edit());

/** @returns {Promise<void>} */
export function showLexicons() {
  const page = async () => {
    const own = (await api.lexicons()).filter(({ name }) => !isClubList(name));
    return { rows: own.map(row), next: null };
  };
  return showList("lexicons", page, "");
}

/** @param {Lexicon} [lexicon] */
function edit(lexicon) {
  return editList({ lexicon: language, save: operator.saveLexicon }, lexicon, async () => {
    await showLexicons();
    announce(t("The list is saved."));
  });
}

/** @param {Lexicon} lexicon */
function row(lexicon) {
  const { name, words } = lexicon;
  const title = element(
    "a",
    { class: "name", href: `/words#${new URLSearchParams({ lexicon: name })}` },
    lexiconName(lexicon),
  );
  const made = element(
    "div",
    { class: "row" },
    about([title], joined(name, tn("{n} word", "{n} words", words))),
  );
  // The bundled ones, named after their language, can only be the start of another.
  if (name !== lexicon.language)
    made.append(button(t("Change"), () => edit(lexicon), { "aria-label": `${t("Change")} ${name}` }));
  return made;
}
