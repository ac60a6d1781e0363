// What any page may need: copying, confirming, entropy, and parts that keep themselves fresh.

import "./refresh.js";

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP there is no navigator.clipboard.
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false)
    ?? false) || document.execCommand("copy");
  button.setAttribute("aria-live", "polite");
  button.textContent = copied ? "Copied" : "Now press Ctrl+C";
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
});

document.addEventListener("submit", ({ target: form }) => {
  if (form.elements.entropy) form.elements.entropy.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
});

// So that reloading the page does not send its form, and make a token, again.
if (document.getElementById("token")) history.replaceState(null, "", location.href);

// A browser cannot point at a bad field that is folded away, and would then say nothing.
document.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
