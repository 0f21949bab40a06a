import { announce } from "../dom/announce.js";
import { confirmed } from "../dom/confirm.js";
import { copyOnPress } from "../dom/copy_button.js";
import { closeDialogs, showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { clubs } from "../net/clubs.js";
import { t } from "../text/translate.js";
import { fillClubForm, prepareClubForm, readClubForm } from "./club_form.js";

/** @import { Club } from "../net/clubs.js" */

/**
 * What organisers change: a club's terms and its link; and what an owner can, its existence.
 * @param {string} id
 * @param {() => Club} current
 * @param {() => Promise<void>} onChange
 */
export function enableSettings(id, current, onChange) {
  const link = byId("link", HTMLInputElement);
  link.onfocus = () => link.select();
  copyOnPress(byId("copy"), link);
  onPress("settings", async () => {
    await prepareClubForm();
    fillClubForm(current());
    showDialog("settings-dialog");
  });
  onSubmit("save", async (fields) => {
    const { rules, ...terms } = readClubForm(fields);
    // Rules that a program has set may be neither preset, and stay unless others are chosen.
    const before = current().rules;
    const same = rules.challenge === before.challenge && !rules.seven_tile_bonus === !before.seven_tile_bonus;
    await clubs.change(id, same ? terms : { ...terms, rules });
    closeDialogs();
    await onChange();
  });
  onPress("renew", async () => {
    const cost = t("The old link stops working. The members stay.");
    if (!(await confirmed(t("Make a new link?"), cost, t("New link")))) return;
    await clubs.renewCode(id).then(onChange);
    announce(t("The club has a new link."));
  });
  onPress("delete", async () => {
    const cost = t("Its members and its tables go for ever. Its events stay at their own addresses.");
    if (!(await confirmed(t("Delete this club?"), cost, t("Delete the club")))) return;
    await clubs.erase(id);
    location.assign("/clubs");
  });
}
