// A page of typed names is a lot to lose to one click on a link.

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#grid"));

form?.addEventListener("input", () => form.toggleAttribute("data-unsaved", true));
form?.addEventListener("submit", () => form.toggleAttribute("data-unsaved", false));
window.addEventListener("beforeunload", (event) => {
  if (form?.hasAttribute("data-unsaved")) event.preventDefault();
});
/** @type {HTMLElement | null | undefined} */ (form?.querySelector("[aria-invalid=true]"))?.focus();
