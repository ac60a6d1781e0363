// A file takes seconds to make, and may wait its turn, so its link says so until it has come.

const KEEP_FILE_MS = 60_000;

function statusBeside(link) {
  const paragraph = link.closest("p");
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

async function download(link) {
  const status = statusBeside(link);
  link.setAttribute("aria-busy", "true");
  status.replaceChildren(document.createElement("progress"), " Making your file…");
  try {
    const response = await fetch(link.href);
    // Signed out meanwhile: this is the sign-in page, and no file.
    if (response.redirected) return location.reload();
    status.textContent = await (response.ok ? save(response) : reasonFor(response));
  } catch {
    status.textContent = "The site cannot be reached. Try again.";
  }
  link.removeAttribute("aria-busy");
}

for (const link of document.querySelectorAll("a[download]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (event.detail < 2 && !link.hasAttribute("aria-busy")) download(link);
  });
}
