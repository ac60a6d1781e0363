// Counting clocks down from what the server said was left, so that this device's own time is no matter.

const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];
const URGENT_SECONDS = 10;

function span(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) return "no time";
  return UNITS.slice(first, first + 2)
    .map(([unit, size], index) => [unit, Math.floor((index ? seconds % UNITS[first][1] : seconds) / size)])
    .filter(([, amount]) => amount)
    .map(([unit, amount]) => `${amount} ${unit}${amount === 1 ? "" : "s"}`)
    .join(" ");
}

function show() {
  for (const clock of document.querySelectorAll(".clock[data-ends]")) {
    const seconds = Math.round((clock.dataset.ends - Date.now()) / 1000);
    if (clock.textContent !== span(seconds)) clock.textContent = span(seconds);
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
