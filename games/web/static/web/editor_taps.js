// Notes what is entered in the variant editor, for editor.js to have drawn.
// It is not a module, so that it runs before there is a button to tap.
{
  // A tap waits in the form, so that Save sends it too.
  function queue(form, edit) {
    const tap = Object.assign(document.createElement("input"), { type: "hidden", name: "do", value: edit });
    form.append(tap);
    tap.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("submit", (event) => {
    if (event.submitter?.name !== "do") return;
    // This also tells double_tap.js to let every tap through: two on one spot are two spaces.
    event.preventDefault();
    if (event.submitter.value) queue(event.target, event.submitter.value);
    if (event.submitter.closest("#mistakes")) document.getElementById("board").scrollIntoView();
  });
  document.addEventListener("click", ({ target }) => target.dataset.do && queue(target.closest("form"), target.dataset.do));
  document.addEventListener("input", ({ target }) => target.name !== "pasted" && target.form.toggleAttribute("data-behind", true));
}
