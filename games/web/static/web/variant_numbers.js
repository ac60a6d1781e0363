// Keeps the numbers under "Change the rules" those of the chosen variant at the chosen number of
// seats. A number that the player has changed stays.

const numbers = JSON.parse(document.getElementById("variant-numbers").textContent);
const { form } = document.querySelector("[name=filled_from]");
const changed = new Set();

function fillIn() {
  const seats = [...form.querySelectorAll(".seat-row select")].filter((kind) => kind.value).length;
  const wanted = `${form.elements.variant.value} ${seats}`;
  if (!numbers[wanted]) return;
  const shown = numbers[form.elements.filled_from.value] ?? {};
  for (const [name, number] of Object.entries(numbers[wanted])) {
    const field = form.elements[name];
    if (field.value !== String(shown[name] ?? "")) changed.add(name);
    if (changed.has(name)) continue;
    field.value = number ?? "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  form.elements.filled_from.value = wanted;
}

form.addEventListener("change", fillIn);
// Going back restores the choices with no event.
addEventListener("pageshow", () => setTimeout(fillIn));
