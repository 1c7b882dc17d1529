// The form works without this. It refuses early what the server could only refuse after the whole transfer.

const LARGEST_UPLOAD = 1024 ** 3;

const form = /** @type {HTMLFormElement} */ (document.querySelector("#upload"));
const deck = /** @type {HTMLSelectElement} */ (form.querySelector("[name=deck]"));
const title = /** @type {HTMLInputElement} */ (form.querySelector("[name=title]"));
const files = /** @type {HTMLInputElement} */ (form.querySelector("[name=logos]"));
const submit = /** @type {HTMLInputElement} */ (form.querySelector("[type=submit]"));
const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));

function refusal() {
  const chosen = [...(files.files ?? [])];
  const most = Number(files.dataset.mostFiles);
  if (chosen.length > most) return `That is more than ${most.toLocaleString("en")} files. Upload them in parts.`;
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  return size > LARGEST_UPLOAD ? "That is more than 1 GB. Upload it in parts." : "";
}

function update() {
  title.disabled = deck.value !== "";
  title.closest(".form-row")?.classList.toggle("hidden", title.disabled);
  // Only a zip can bring a deck's title with it.
  title.required = ![...(files.files ?? [])].some((file) => /\.zip$/i.test(file.name));
  files.setCustomValidity(refusal());
}

form.addEventListener("change", update);
form.addEventListener("submit", () => {
  submit.disabled = true;
  status.textContent = "Working… Many large pictures can take a few minutes.";
});
window.addEventListener("pageshow", () => {
  submit.disabled = false;
  status.textContent = "";
  update();
});
