import "../dom/loaded.js";
import { prepareClubForm, readClubForm } from "../clubs/club_form.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { clubPath, clubs } from "../net/clubs.js";
import { identify } from "../site/navigation.js";
import { showPagedRows } from "../site/paged_rows.js";
import { returnAfterSigningIn } from "../site/returning.js";
import { about } from "../site/rows.js";
import { describeClub, roleName } from "../text/clubs.js";
import { t, tn } from "../text/translate.js";

/** @import { Club } from "../net/clubs.js" */

const publicPage = async (/** @type {number} */ after) => {
  const page = await clubs.list(after);
  return { rows: page.clubs.map(clubRow), next: page.next };
};
const [me] = await Promise.all([
  identify(),
  showPagedRows("public", publicPage, t("This server has no public club yet.")),
]);
const ownPage = async () => ({ rows: me?.account ? (await clubs.mine()).map(clubRow) : [], next: null });
await showPagedRows("mine", ownPage, t("You are in no club yet. Ask to join one, or follow its link."));

returnAfterSigningIn();
if (me?.account) {
  await prepareClubForm();
  onSubmit(
    "create",
    async (fields) => location.assign(clubPath((await clubs.create(readClubForm(fields))).id)),
    { forbidden: t("You are in too many clubs. Leave one first.") },
  );
  byId("new").onclick = () => showDialog("new-dialog");
}
byId(me?.account ? "new" : "needs-account").hidden = false;

/** @param {Club} club */
function clubRow(club) {
  const aside = club.applicants
    ? element("span", { class: "pill" }, tn("{n} request", "{n} requests", club.applicants))
    : element("small", {}, club.role ? roleName(club.role) : "");
  return element(
    "a",
    { class: "row", href: clubPath(club.id) },
    about([element("bdi", { class: "title" }, club.name)], describeClub(club)),
    element("span", { class: "aside" }, aside),
  );
}
