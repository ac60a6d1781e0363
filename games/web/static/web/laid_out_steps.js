// Steps that are laid out and not yet sent. The server draws where they lead, and stores nothing.

import { showScores } from "./laid_out_scores.js";
import { replaceParts } from "./parts.js";

const TIMEOUT_MS = 10_000;
const UNANSWERED = "The server did not answer, so that was not laid out. Try again.";
const TOO_MANY = "That was too many steps in a minute. Wait a moment, and try again.";

const byId = (id) => document.getElementById(id);

// The parts of the page for each list of steps, so that taking one back needs no request.
const drawn = new Map();
let since, decision;
let wanted = [];
/** The steps that the page shows. */
export let steps = [];

async function fetchParts(list) {
  const query = new URLSearchParams(list.map((step) => ["step", step]));
  byId("move").setAttribute("aria-busy", true);
  try {
    const response = await fetch(`${byId("turn").dataset.steps}?${query}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status === 429) return { notice: TOO_MANY };
    const answer = await response.json();
    return answer.parts && answer.since !== since ? { notice: "You have moved since." } : answer;
  } catch {
    return { notice: UNANSWERED };
  }
}

/** Show the table after these steps. `stepschange` is fired when it is shown, or has been refused. */
export async function layOut(list, excuse = "") {
  wanted = list;
  const { parts, seats, notice } = drawn.get(String(list)) ?? await fetchParts(list);
  if (wanted !== list) return;
  if (parts) {
    drawn.set(String(list), { parts, seats });
    steps = list;
  }
  wanted = steps;
  replaceParts(drawn.get(String(steps)).parts);
  showScores(drawn.get(String(steps)).seats);
  dispatchEvent(new CustomEvent("stepschange", { detail: notice && excuse + notice }));
}

/** Note the table that the server has just drawn, and return the steps that may still fit it. */
export function startAfresh() {
  const now = { since: byId("turn")?.dataset.since, decision: byId("move")?.elements.decision?.value };
  const kept = now.since === since ? wanted : [];
  if (now.decision !== decision) drawn.clear();
  ({ since, decision } = now);
  drawn.set("", { parts: { controls: byId("controls").innerHTML, targets: byId("targets").innerHTML } });
  wanted = steps = [];
  showScores(null);
  return kept;
}

// Whichever way a move is sent, the steps go before it in the same request.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!steps.length || !target.matches("#move, #typing") || !formData.has("moves")) return;
  formData.set("moves", [...steps, formData.get("moves")].join(","));
});
