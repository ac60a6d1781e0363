// Counting clocks down from what the server said was left, so that this device's own time is no matter.

const URGENT_SECONDS = 10;

/** Write `2d 5h`, `5h 10m` or `9:58`. */
function inBrief(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function show() {
  for (const clock of document.querySelectorAll(".clock[data-ends]")) {
    const seconds = Math.max(0, Math.round((clock.dataset.ends - Date.now()) / 1000));
    if (clock.textContent !== inBrief(seconds)) clock.textContent = inBrief(seconds);
    clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  }
}

/** Start the clocks that the server has just sent. */
export function startClocks() {
  for (const clock of document.querySelectorAll(".clock:not([data-ends])")) {
    clock.dataset.ends = Date.now() + 1000 * clock.dataset.seconds;
  }
  show();
}

setInterval(show, 250);
