// Signing in. The form covers the console instead of replacing it, so a session that ends loses nothing typed.
import { api } from "../../common/web/api.js";
import { h } from "../../common/web/dom.js";
import { field, form, input, submitButton } from "./lib/forms.js";

export const session = {
  venue: "",
  signed_in: false,
  has_password: false,
  has_tls: false,
  is_proxied: false,
};

export const EXPOSED = "This connection is not encrypted: others on the Wi-Fi could read the password.";

export async function refreshSession() {
  Object.assign(session, await api("GET", "/api/session"));
  document.title = `${session.venue} · Console`;
}

/** @returns {Promise<void>} once signed in */
function askForSecret() {
  return new Promise((resolve) => {
    const secret = input("password", { type: "password", autocomplete: "current-password", autofocus: true });
    const dialog = h(
      "dialog",
      { class: "sign-in", "aria-label": "Sign in", oncancel: (event) => event.preventDefault() },
      h("img", { src: "/console/icon.svg", alt: "" }),
      h("h1", {}, session.venue),
      form(
        async ({ password }) => {
          await api("POST", "/api/session", { password });
          dialog.close();
        },
        session.has_password
          ? field("Password", secret, "Forgotten it? The operator's key works too.")
          : field("Operator's key", secret, "It is in the file operator.key, in the server's data folder."),
        submitButton("Sign in"),
      ),
      !isSecureContext && h("p", { class: "caution" }, EXPOSED),
      h("a", { href: "/watch" }, "Not staff? Watch the games"),
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** From a link that ends in #key=…; a wrong one just leads to the form. */
async function useKeyInAddress() {
  const password = new URLSearchParams(location.hash.slice(1)).get("key");
  if (password) {
    history.replaceState(null, "", location.pathname);
    await api("POST", "/api/session", { password }).catch(() => {});
    await refreshSession();
  }
}

export async function ensureSignedIn() {
  await refreshSession();
  if (session.has_tls && !session.is_proxied && !isSecureContext) {
    location.replace(location.href.replace(/^http:/, "https:"));
    await new Promise(() => {}); // nothing more may be sent in the clear
  }
  await useKeyInAddress();
  while (!session.signed_in) {
    await askForSecret();
    await refreshSession();
  }
}
