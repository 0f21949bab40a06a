import { onFileDropped } from "../dom/drop.js";
import { byId, element } from "../dom/elements.js";
import { attempt } from "../dom/forms.js";
import { api, gamePath, Refusal } from "../net/api.js";
import { persistently } from "../net/retry.js";
import { takeSeat } from "../net/seat.js";
import { NameField } from "../panels/name.js";
import { keepFile } from "../storage/file.js";
import { lexiconName } from "../text/narration.js";
import { explain } from "../text/refusals.js";
import { language, t, tn } from "../text/translate.js";

const form = byId("new-game", HTMLFormElement);
const create = byId("create", HTMLButtonElement);
const lexicon = byId("lexicon", HTMLSelectElement);
const name = new NameField();

function showTrouble() {
  byId("problem").textContent = explain(new Refusal({ code: "unavailable" }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  attempt(create, async () => {
    await name.signIn();
    const game = await api.createGame({
      lexicon: lexicon.value,
      seats: Number(fields.get("seats")),
      rules: String(fields.get("rules")),
    });
    await persistently(() => takeSeat(game.id, game.commitment), showTrouble);
    location.assign(gamePath(game.id));
  });
});

onFileDropped(async (file) => {
  if (await keepFile(file)) location.assign("/replay#file");
  else byId("problem").textContent = t("This file cannot be opened from here. Try it on the replay page.");
});

const [me, lexicons] = await persistently(() => Promise.all([api.me(), api.lexicons()]), showTrouble);
name.know(me);
for (const offered of lexicons) {
  const label = `${lexiconName(offered)} · ${tn("{n} word", "{n} words", offered.words)}`;
  const option = lexicon.appendChild(element("option", { value: offered.name }, label));
  if (offered.name === language) option.selected = true;
}
byId("problem").textContent = "";
create.disabled = false;
