// The dialog that makes or changes a club's list, or one of the server's. Nothing is saved until its preview has been seen.

import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { isClubList, lexiconName, ownName } from "../text/narration.js";
import { t } from "../text/translate.js";
import { describeDraft } from "./list_preview.js";

/** @import { Lexicon } from "../net/api.js" */
/** @import { ListDraft } from "../net/clubs.js" */

/**
 * @typedef {object} ListOwner
 * @property {string} [club] its id; none for the server
 * @property {string} lexicon the one that a new list starts from
 * @property {(name: string, query: Record<string, string>, file: Uint8Array<ArrayBuffer>) => Promise<ListDraft>} save
 */

/** In characters. The field has no `maxlength`, which would cut what is pasted without a word. */
const MOST_REMOVED = 4000;

const form = /** @type {HTMLFormElement} */ (byId("list-dialog").firstElementChild);
const chooser = byId("list-file", HTMLInputElement);
const removed = byId("list-remove", HTMLTextAreaElement);
const removedChooser = byId("list-remove-file", HTMLInputElement);
/** Counts the dialog's openings, so that a late preview is not taken for another list's. */
let openings = 0;

chooser.onchange = followFile;
byId("drop-list-file").onclick = () => {
  chooser.value = "";
  followFile();
  chooser.focus();
};
removedChooser.onchange = async () => {
  // One sign more than fits, so that a long file is refused rather than cut.
  const text = await removedChooser.files?.[0]?.slice(0, 4 * (MOST_REMOVED + 1)).text();
  removed.value = [removed.value.trim(), text?.trim()].filter(Boolean).join("\n");
  removedChooser.value = "";
};
byId("change-list").onclick = () => showStep(false);

/**
 * @param {ListOwner} owner
 * @param {Lexicon | undefined} list the one to change, if it is not a new one
 * @param {() => Promise<void>} onSaved
 */
export async function editList(owner, list, onSaved) {
  const bases = (await api.lexicons()).filter(
    ({ name }) => !isClubList(name) || name.startsWith(`${owner.club}~`),
  );
  const opening = ++openings;
  form.reset();
  byId("list-bases").replaceChildren(
    ...bases.map((each) => element("option", { value: each.name }, lexiconName(each))),
  );
  byId("list-base", HTMLSelectElement).value =
    list?.name ?? (bases.find(({ name }) => name === owner.lexicon) ?? bases[0]).name;
  byId("list-name", HTMLInputElement).value = list ? ownName(list.name) : "";
  byId("list-problem").textContent = "";
  onSubmit("preview-list", async (fields) => {
    const [query, body] = await readForm(fields);
    const send = (/** @type {boolean} */ preview) =>
      owner.save(fields.name, { ...query, preview: `${preview}` }, body).catch(nameCause);
    const draft = await send(true);
    if (opening !== openings) return;
    byId("list-preview").replaceChildren(...describeDraft(draft, "base" in query));
    showStep(true);
    onPress("save-list", async () => {
      await send(false);
      closeDialogs();
      await onSaved();
    });
  });
  followFile();
  showStep(false);
  showDialog("list-dialog");
}

function followFile() {
  const chosen = Boolean(chooser.files?.length);
  byId("list-add", HTMLTextAreaElement).disabled = chosen;
  byId("list-file-fields").hidden = !chosen;
}

/** @param {boolean} previewing */
function showStep(previewing) {
  byId("list-fields").hidden = byId("preview-list").hidden = previewing;
  byId("list-preview").hidden = byId("list-decision").hidden = !previewing;
  byId("list-problem").textContent = "";
  byId(previewing ? "list-preview" : "list-name").focus();
}

/**
 * @param {Record<string, string>} fields
 * @returns {Promise<[Record<string, string>, Uint8Array<ArrayBuffer>]>}
 */
async function readForm({ base, add = "", remove, column }) {
  const file = chooser.files?.[0];
  const mostBytes = Number(chooser.dataset.mostBytes);
  if (file && file.size > mostBytes)
    throw mistake(t("A file may have up to {size} MiB.", { size: mostBytes / 2 ** 20 }));
  if (remove.length > MOST_REMOVED)
    throw mistake(t("The words to remove may take up to {n} characters.", { n: MOST_REMOVED }));
  if (!file && !add.trim() && !remove.trim()) throw mistake(t("Type some words, or choose a file."));
  const typed = add
    .split(/[\s,;]+/)
    .filter(Boolean)
    .join("\n");
  const bytes = await (file ?? new Blob([typed])).arrayBuffer().catch(() => {
    throw mistake(t("It is a folder, or it is no longer there."));
  });
  /** @type {Record<string, string>} */
  const query = base.startsWith(":") ? { language: base.slice(1), remove } : { base, remove };
  if (file && column.trim()) query.column = column.trim();
  return [query, new Uint8Array(bytes)];
}

/** @param {string} detail in the page's language */
function mistake(detail) {
  return new Refusal({ code: "mistake", detail });
}

/**
 * Only the server's own sentence says what is wrong with a file.
 * @param {unknown} error
 * @returns {never}
 */
function nameCause(error) {
  const { code, message } = asRefusal(error);
  throw ["invalid_request", "forbidden"].includes(code)
    ? mistake(`${t("This list cannot be made.")} ${message}`)
    : error;
}
