import "../dom/loaded.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { offerToShowPasswords } from "../dom/passwords.js";
import { accounts } from "../net/accounts.js";
import { isStandIn } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { takeReturnAddress } from "../site/returning.js";
import { t } from "../text/translate.js";

const signingUp = document.getElementById("sign-up") !== null;
const wrong = t("The name or the password is wrong.");

offerToShowPasswords();
onSubmit(
  signingUp ? "sign-up" : "sign-in",
  async ({ name, password }) => {
    await (signingUp ? accounts.signUp : accounts.signIn)(name, password);
    location.assign(takeReturnAddress());
  },
  signingUp
    ? { invalid_request: t("That name cannot be used. Choose another.") }
    : {
        unauthenticated: wrong,
        invalid_request: wrong,
        forbidden: t("This account is banned from this server."),
      },
);

const me = await identify();
const field = byId("name", HTMLInputElement);
if (me?.account) location.replace("/account");
else if (signingUp && me && !isStandIn(me.name) && !field.value) {
  field.value = me.name;
  // Whoever has begun to type another name replaces this one.
  if (document.activeElement === field) field.select();
}
