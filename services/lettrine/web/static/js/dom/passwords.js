/** Let each password field be read, by the button that it has. */
export function offerToShowPasswords() {
  for (const box of document.querySelectorAll(".password")) {
    const [field, button] = [box.querySelector("input"), box.querySelector("button")];
    if (!field || !button) continue;
    const show = (/** @type {boolean} */ shown) => {
      field.type = shown ? "text" : "password";
      button.firstElementChild?.replaceChildren((shown ? button.dataset.hide : button.dataset.show) ?? "");
    };
    button.onclick = () => show(field.type === "password");
    // A browser would remember a text field's value as it does a name's, and not offer to save it as a password.
    field.form?.addEventListener("submit", () => show(false), { capture: true });
  }
}
