import "../dom/loaded.js";
import { onSubmit } from "../dom/forms.js";
import { accounts } from "../net/accounts.js";
import { identify } from "../site/navigation.js";
import { takeReturnAddress } from "../site/returning.js";
import { t } from "../text/translate.js";

const signingUp = document.getElementById("sign-up") !== null;
const wrong = t("The name or the password is wrong.");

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

if ((await identify())?.account) location.replace("/account");
