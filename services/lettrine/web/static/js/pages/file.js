import "../dom/loaded.js";
import { onFileDropped } from "../dom/drop.js";
import { byId, element } from "../dom/elements.js";
import { api, asRefusal, Refusal } from "../net/api.js";
import { showFindings, showNoFindings } from "../replay/fairness.js";
import { ReplayPage } from "../replay/page.js";
import { identify } from "../site/navigation.js";
import { showPastGames } from "../site/past_games.js";
import { showRows } from "../site/rows.js";
import { keepFile, keptFile } from "../storage/file.js";
import { explain } from "../text/refusals.js";
import { bidiIsolate, t } from "../text/translate.js";

const page = new ReplayPage();
const chooser = byId("file", HTMLInputElement);
const mostBytes = Number(chooser.dataset.mostBytes);
/** @type {File | undefined} the last one given, since an earlier one may take longer to read */
let wanted;

byId("choose").onclick = byId("choose-another").onclick = () => chooser.click();
chooser.onchange = () => {
  if (chooser.files?.[0]) open(chooser.files[0]);
  chooser.value = "";
};
onFileDropped(open);
identify().then((me) =>
  me ? showPastGames(me.id) : showRows(byId("past"), [], t("No game has ended yet.")),
);

// Only an address with a fragment is of a file already given: the bare one asks for a new file.
const kept = location.hash && keptFile();
if (kept) open(kept, location.hash);

/**
 * @param {File} file
 * @param {string} [hash] names the step to show
 */
async function open(file, hash = "#file") {
  wanted = file;
  byId("problem").replaceChildren();
  byId("reading").textContent = t("Reading the file…");
  try {
    const bytes = await bytesOf(file);
    const [sheet] = await Promise.all([api.readSheet(bytes), keepFile(file)]);
    if (wanted !== file) return;
    history.replaceState(null, "", hash);
    byId("picker").hidden = true;
    page.show(sheet, { file: bytes });
    if (sheet.source === "gcg") showNoFindings(file.name);
    else if (showFindings(sheet, { game: sheet.id ?? "", log: bytes, source: file.name }) === "failed") {
      page.warn();
    }
  } catch (error) {
    if (wanted === file) refuse(file, asRefusal(error));
  }
  byId("reading").textContent = "";
}

/** @param {File} file */
async function bytesOf(file) {
  if (file.size > mostBytes) throw new Refusal({ code: "too_large" });
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal({ code: "unopened" });
  }
}

/**
 * @param {File} file
 * @param {Refusal} refusal
 */
function refuse(file, refusal) {
  /** @type {Record<string, Node | string>} */
  const causes = {
    invalid_request: element("span", { lang: "en" }, refusal.message),
    too_large: t("A file may have up to {size} MiB.", { size: mostBytes / 2 ** 20 }),
    unopened: t("It is a folder, or it is no longer there."),
  };
  byId("replay").hidden = true;
  byId("picker").hidden = false;
  byId("problem").replaceChildren(
    element("b", {}, t("{file} cannot be read.", { file: bidiIsolate(file.name) })),
    " ",
    causes[refusal.code] ?? explain(refusal),
  );
  byId("problem").scrollIntoView({ block: "nearest" });
}
