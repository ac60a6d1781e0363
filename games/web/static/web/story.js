// Fitting the summary of the last turns into its strip, so that no sentence is cut off.

const story = document.getElementById("story");

/** Leave out routine lines, then run the rest together, and only then leave out the oldest and count them. */
export function fitStory() {
  const summary = story?.querySelector("summary");
  if (!summary) return;
  const lines = [...summary.querySelectorAll(".turn-line")];
  const isTooTall = () => summary.scrollHeight > story.clientHeight + 1;
  const leaveOut = (some) => some.filter((line) => isTooTall() && lines.filter(({ hidden }) => !hidden).length > 1 && (line.hidden = true));
  for (const line of lines) line.hidden = false;
  summary.className = "";
  leaveOut(lines.filter((line) => line.matches(".routine")));
  if (isTooTall()) summary.className = "run-on";
  const { length } = leaveOut(lines.filter(({ hidden }) => !hidden));
  summary.dataset.more = length ? `+${length}` : "";
}

if (story) new ResizeObserver(fitStory).observe(story);
