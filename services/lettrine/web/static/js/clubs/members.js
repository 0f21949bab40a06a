import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { byId, closestToTarget, element } from "../dom/elements.js";
import { attempt, onPress, onSubmit } from "../dom/forms.js";
import { keepingFocus, patch } from "../dom/patch.js";
import { clubs, organises } from "../net/clubs.js";
import { load } from "../net/retry.js";
import { nameplate } from "../panels/nameplate.js";
import { about } from "../site/rows.js";
import { roleName } from "../text/clubs.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { Club, Member } from "../net/clubs.js" */

/**
 * List a club's members, with the buttons that the reader's role gives.
 * @param {Club} club
 * @param {() => Promise<void>} onChange
 */
export async function showMembers(club, onChange) {
  const root = byId("members");
  /** @type {Member[]} */
  const members = [];
  // The list stays as long as the reader had made it.
  const wanted = root.childElementCount;
  /** @param {number} after */
  async function add(after) {
    const { members: page, next } = await load(() => clubs.members(club.id, after));
    members.push(...page.filter(({ id }) => members.every((known) => known.id !== id)));
    if (next !== null && members.length < wanted) return add(next);
    keepingFocus(() => {
      patch(root, ...members.map((member) => memberRow(member, club)));
      byId("more-members").hidden = next === null;
    });
    onPress("more-members", () => add(next ?? 0));
  }
  root.onclick = (event) => {
    const button = closestToTarget(event, "button");
    const member = members.find(({ id }) => id === button?.closest("li")?.dataset.key);
    if (!(button instanceof HTMLButtonElement && member)) return;
    if (button.value === "manage") return manage(club, member, onChange);
    const answer = () =>
      button.value === "admit"
        ? clubs.setRole(club.id, member.id, "member")
        : clubs.remove(club.id, member.id);
    attempt(button, () => answer().then(onChange));
  };
  await add(0);
}

/**
 * @param {Member} member
 * @param {Club} club
 */
function memberRow(member, club) {
  const button = (/** @type {string} */ value, /** @type {string} */ label, style = "link") =>
    element(
      "button",
      { type: "button", class: style, value, "aria-label": `${label}, ${displayName(member)}` },
      label,
    );
  const manageable = club.role === "owner" || (organises(club) && member.role === "member");
  const controls =
    member.role === "applicant"
      ? [button("admit", t("Accept"), "button primary"), button("refuse", t("Decline"))]
      : manageable
        ? [button("manage", t("Manage"))]
        : [];
  return element(
    "li",
    { class: "row", "data-key": member.id },
    about([nameplate(member, { linked: true })], roleName(member.role)),
    ...controls,
  );
}

/**
 * @param {Club} club
 * @param {Member} member
 * @param {() => Promise<void>} onChange
 */
function manage(club, member, onChange) {
  const reasons = { forbidden: t("A club needs an owner. Name another first, or delete the club.") };
  const done = () => {
    closeDialogs();
    return onChange();
  };
  byId("member-dialog-title").textContent = displayName(member);
  byId("member-problem").textContent = "";
  byId("role", HTMLSelectElement).value = member.role;
  byId("role-fields").hidden = byId("save-role").hidden = club.role !== "owner";
  onSubmit("save-role", ({ role }) => clubs.setRole(club.id, member.id, role).then(done), reasons);
  onPress("remove-member", () => clubs.remove(club.id, member.id).then(done), reasons);
  showDialog("member-dialog");
}
