// A file takes seconds to make, and may wait its turn, so its button says so until it has come.

const KEEP_FILE_MS = 60_000;
const form = document.getElementById("choices");

function statusBeside(button) {
  const paragraph = button.closest("p");
  if (!paragraph.nextElementSibling?.matches(".making")) {
    const status = Object.assign(document.createElement("p"), { className: "making" });
    status.setAttribute("role", "status");
    paragraph.after(status);
  }
  return paragraph.nextElementSibling;
}

async function save(response) {
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
  return `${link.download} is in your downloads.`;
}

async function reasonFor(refusal) {
  const page = new DOMParser().parseFromString(await refusal.text(), "text/html");
  return page.querySelector("main p")?.textContent ?? "The file could not be made. Try again.";
}

async function download(button) {
  const status = statusBeside(button);
  button.setAttribute("aria-busy", "true");
  status.replaceChildren(document.createElement("progress"), " Making your file…");
  try {
    const response = await fetch(`${button.formAction}?${new URLSearchParams(new FormData(form, button))}`);
    // Signed out meanwhile: this is the sign-in page, and no file.
    if (response.redirected) return location.reload();
    status.textContent = await (response.ok ? save(response) : reasonFor(response));
  } catch {
    status.textContent = "The site cannot be reached. Try again.";
  }
  button.removeAttribute("aria-busy");
}

for (const button of document.querySelectorAll("button[form=choices][formaction]")) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    if (event.detail < 2 && !button.hasAttribute("aria-busy") && form.reportValidity()) download(button);
  });
}

form.addEventListener("input", () => document.getElementById("outdated")?.removeAttribute("hidden"));
