// A club's own word lists, which its members see and its organisers change.

import { announce } from "../dom/announce.js";
import { confirmed } from "../dom/confirm.js";
import { byId, element } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { clubs, organises } from "../net/clubs.js";
import { load } from "../net/retry.js";
import { showRows } from "../site/rows.js";
import { ownName, shortLexiconName } from "../text/narration.js";
import { t, tn } from "../text/translate.js";
import { editList } from "./list_form.js";

/** @import { Lexicon } from "../net/api.js" */
/** @import { Club } from "../net/clubs.js" */

/**
 * @param {Club} club of which the reader is a member
 * @param {() => Promise<void>} onChange
 */
export async function showWordLists(club, onChange) {
  const lists = await load(() => clubs.lists(club.id));
  /** @param {string} news */
  const changed = async (news) => {
    await onChange();
    byId("new-list").focus();
    announce(news);
  };
  const owner = { club: club.id, lexicon: club.lexicon, save: clubs.saveList.bind(null, club.id) };
  /** @param {Lexicon} [list] */
  const edit = (list) => editList(owner, list, () => changed(t("The list is saved.")));
  /** @param {Lexicon} list */
  const remove = async (list) => {
    const name = ownName(list.name);
    const cost = t("Nobody can choose it any more. The games that were made with it keep it.");
    if (!(await confirmed(t("Remove the list {name}?", { name }), cost, t("Remove the list")))) return;
    await clubs.removeList(club.id, name);
    await changed(t("The list is removed."));
  };
  /** @param {Lexicon} list */
  const row = (list) => {
    const made = element("div", { class: "row" }, describe(list));
    const name = ownName(list.name);
    if (!organises(club)) return made;
    made.append(
      button(t("Change"), name, () => edit(list)),
      button(t("Remove"), name, () => remove(list)),
    );
    return made;
  };
  // Rows that look the same may stand for a list that has changed, so none is kept.
  byId("word-lists").replaceChildren();
  showRows(
    byId("word-lists"),
    lists.map(row),
    t("The club can have its own list, or add a few words to another. Only its members can use it."),
  );
  byId("word-lists-card").hidden = !lists.length && !organises(club);
  byId("new-list").hidden = !organises(club);
  onPress("new-list", () => edit());
}

/** @param {Lexicon} list */
function describe({ name, language, words }) {
  const href = `/words#${new URLSearchParams({ lexicon: name })}`;
  return element(
    "span",
    { class: "about" },
    element("span", { class: "who" }, element("a", { class: "name", href }, ownName(name))),
    element("small", {}, `${shortLexiconName(language)} · ${tn("{n} word", "{n} words", words)}`),
  );
}

/**
 * @param {string} label
 * @param {string} name the list's
 * @param {() => Promise<unknown>} request
 */
function button(label, name, request) {
  const made = element("button", { type: "button", class: "link", "aria-label": `${label} ${name}` }, label);
  made.onclick = () => attempt(made, request);
  return made;
}
