// Fitting the summary of the last turns into its strip, so that no sentence is cut off.

const story = document.getElementById("story");

/** Use smaller type, then leave out routine lines, then run the rest together, and last leave out and count the oldest, vital lines last. */
export function fitStory() {
  const summary = story?.querySelector("summary");
  if (!summary) return;
  const lines = [...summary.querySelectorAll(".turn-line")];
  const isTooTall = () => summary.scrollHeight > story.clientHeight + 1;
  const kept = () => lines.filter((line) => !line.hidden);
  const leaveOut = (some) => some.forEach((line) => { line.hidden = isTooTall() && kept().length > 1; });
  for (const line of lines) line.hidden = false;
  summary.className = "roomy";
  if (isTooTall()) summary.className = "";
  leaveOut(lines.filter((line) => line.matches(".routine")));
  if (isTooTall()) summary.className = "run-on";
  leaveOut(kept().filter((line) => line.matches(".notable")));
  leaveOut(kept());
  const untold = lines.filter((line) => line.hidden && !line.matches(".routine")).length;
  summary.dataset.more = untold ? `${untold} more` : "";
}

if (story) new ResizeObserver(fitStory).observe(story);
