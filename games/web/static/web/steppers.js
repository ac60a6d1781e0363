// The − and + beside a number, and the total of a group of numbers. The limits are the field's own.
// It is not a module, so that it runs before there is a button to tap.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  if (field.value === "") field.value = field.dataset.usual ?? "";
  const stepped = Number(field.value) + Number(button.dataset.step);
  field.value = Math.min(Math.max(stepped, field.min || -Infinity), field.max || Infinity);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", ({ target }) => {
  const group = target.closest(".option");
  const total = group?.querySelector("output");
  if (total) total.value = [...group.querySelectorAll("input")].reduce((sum, field) => sum + Number(field.value), 0);
});
