// The analysis beside a replay: wait for it, and tie its chart and links to the slider.

const panel = document.getElementById("analysis");
const slider = document.getElementById("at");

function moveCursor() {
  const across = `${(100 * (slider.value - 1)) / (slider.max - 1)}%`;
  for (const end of ["x1", "x2"]) document.getElementById("cursor")?.setAttribute(end, across);
}

function goTo(event) {
  slider.value = event;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

panel.addEventListener("click", (click) => {
  const link = click.target.closest("[data-at]");
  const chart = click.target.closest("#chances")?.getBoundingClientRect();
  if (chart) goTo(1 + Math.round(((click.clientX - chart.x) / chart.width) * (slider.max - 1)));
  if (!link) return;
  click.preventDefault();
  goTo(link.dataset.at);
  document.getElementById("status").scrollIntoView();
});
new MutationObserver(moveCursor).observe(document.getElementById("number"), { childList: true });

while (panel.querySelector("[data-pending]")) {
  const answer = await fetch(panel.dataset.source).catch(() => null);
  if (answer?.ok) panel.innerHTML = await answer.text();
  if (panel.querySelector("[data-pending]")) await new Promise((resolve) => setTimeout(resolve, 1000));
}
moveCursor();
// The panel was too short to scroll to while it was being made.
if (location.hash === "#analysis") panel.scrollIntoView();
