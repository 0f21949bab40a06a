import "../dom/loaded.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { DailyCard } from "../duplicate/daily_card.js";
import { playAlone } from "../duplicate/joining.js";
import { SheetField } from "../duplicate/sheet_field.js";
import { restoreLexicon } from "../lobby/choices.js";
import { api } from "../net/api.js";
import { load } from "../net/retry.js";
import { roomPath, rooms } from "../net/rooms.js";
import { NameField } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { unfinishedRoomRows } from "../site/room_rows.js";
import { showRows } from "../site/rows.js";

/** @import { VariantName } from "../duplicate/room.js" */

const name = new NameField();
const [me, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const lexicon = restoreLexicon(lexicons);
const daily = new DailyCard(me);
const sheet = new SheetField(() => termsOf("club"));
name.setPlayer(me);

lexicon.addEventListener("change", () => {
  daily.show(lexicon.value);
  sheet.check();
});
daily.show(lexicon.value);

onSubmit("play-alone", async () => {
  await signIn();
  await playAlone(termsOf("alone"));
});
onSubmit("create", async () => {
  const given = await sheet.read();
  if (!given) return;
  await signIn();
  location.assign(roomPath((await rooms.create({ ...termsOf("club"), ...given })).id));
});

const rows = me ? await unfinishedRoomRows() : [];
showRows(byId("my-rooms"), rows, "");
byId("unfinished").hidden = !rows.length;

function signIn() {
  return name.signIn(byId("name", HTMLInputElement).value);
}

/** @param {string} form its id */
function termsOf(form) {
  const fields = new FormData(byId(form, HTMLFormElement));
  return {
    lexicon: lexicon.value,
    variant: /** @type {VariantName} */ (fields.get("variant")),
    seconds: Number(fields.get("seconds")) || null,
    pause_seconds: Number(fields.get("pause_seconds")),
    ...Object.fromEntries(["joker", "topping", "checked", "private"].map((term) => [term, fields.has(term)])),
  };
}
