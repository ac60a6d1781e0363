// Making a move by hand: pick a card or a lit space, see what it would do, then send it.
// The page lists every legal move with its card and space, so no rule is known here.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

let choices = [];
let prompt = "";
let card = null;
let space = null;

const withCard = () => choices.filter((choice) => choice.with === (card?.dataset.card ?? ""));
const leadingTo = (name) => withCard().filter((choice) => choice.at === name);

function proposed() {
  if (space) return leadingTo(space);
  if (!card) return [];
  const aimed = withCard().filter((choice) => choice.at);
  return [...(aimed.length === 1 ? aimed : []), ...withCard().filter((choice) => !choice.at)];
}

function showTrail(choice) {
  const trail = choice?.trail.split(" ") ?? [];
  for (const target of all("#targets > g")) target.classList.toggle("trail", trail.includes(target.dataset.space));
}

function lightSpaces() {
  let isFirst = true;
  for (const target of all("#targets > g")) {
    const [choice] = leadingTo(target.dataset.space);
    target.classList.toggle("lit", Boolean(choice));
    target.classList.toggle("chosen", target.dataset.space === space);
    // One stop for the Tab key; the arrow keys go between the spaces.
    const isStop = space ? target.dataset.space === space : choice && isFirst;
    const attributes = { role: "button", "aria-label": choice?.text, tabindex: isStop ? 0 : -1 };
    for (const [name, value] of Object.entries(attributes)) {
      if (choice) target.setAttribute(name, value);
      else target.removeAttribute(name);
    }
    isFirst &&= !choice;
  }
}

function button(text, properties) {
  return Object.assign(document.createElement("button"), { textContent: text, ...properties });
}

function explanation() {
  if (space) return "Play this move?";
  if (!card) return prompt;
  const plays = withCard().filter((choice) => !("discard" in choice));
  if (!plays.length) return `${card.dataset.about} You cannot play it now.`;
  return plays.length > 1 ? `${card.dataset.about} Pick a lit space.` : card.dataset.about;
}

function render() {
  lightSpaces();
  showTrail(proposed()[0]);
  if (!byId("move")) return;
  for (const held of all(".card")) held.setAttribute("aria-pressed", held === card);
  const offers = proposed().map((choice) =>
    button(choice.text, { name: "moves", value: choice.move, className: "discard" in choice ? "" : "primary" }));
  byId("preview").replaceChildren(...offers, button("Back", { type: "button", id: "back" }));
  byId("preview").hidden = !card && !space;
  byId("buttons").hidden = Boolean(space || (card && choices.some((choice) => choice.at && !choice.with)));
  if (byId("prompt").textContent !== explanation()) byId("prompt").textContent = explanation();
}

/** Read the moves that the page now offers. */
export function reset() {
  choices = all("#choices button").map((choice) => ({ ...choice.dataset, move: choice.value }));
  prompt = byId("prompt")?.textContent;
  card = space = null;
  // When every move on the board needs the same card, as in a dodge, pick it up.
  const needed = new Set(choices.filter((choice) => choice.at).map((choice) => choice.with));
  const mustAnswer = "awaited" in (byId("move")?.dataset ?? {}) && !choices.some((choice) => "discard" in choice);
  if (mustAnswer && needed.size === 1) card = all(".card").find((held) => needed.has(held.dataset.card)) ?? null;
  render();
  if (card) [byId("prompt").textContent, byId("preview").hidden] = [prompt, true];
}

function pickSpace(target) {
  const offers = all("#preview .primary");
  if (space === target.dataset.space && offers.length === 1) return offers[0].click();
  space = target.dataset.space;
  render();
  document.querySelector("#preview button").focus({ preventScroll: true });
}

function pickCard(held) {
  [card, space] = [card === held ? null : held, null];
  render();
  const next = document.querySelector("#preview .primary") ?? document.querySelector(".lit");
  if (card) next?.focus({ preventScroll: true });
}

function goBack() {
  const from = space ? document.querySelector(".chosen") : card;
  if (space) space = null;
  else card = null;
  render();
  from?.focus({ preventScroll: true });
}

function stepFrom(target, [x, y]) {
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x0, y0] = middle(target);
  const cost = (other) => {
    const [dx, dy] = [middle(other)[0] - x0, middle(other)[1] - y0];
    const along = dx * x + dy * y;
    return along > 1 ? along + 2 * Math.abs(dx * y + dy * x) : Infinity;
  };
  const next = all(".lit").reduce((best, other) => (cost(other) < cost(best) ? other : best), target);
  target.setAttribute("tabindex", -1);
  next.setAttribute("tabindex", 0);
  next.focus();
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const lit = target.closest(".lit");
  if (lit) pickSpace(lit);
  else if (target.closest(".card")) pickCard(target.closest(".card"));
  else if (target.id === "back") goBack();
  else return;
  // A second tap on a chosen space plays it, unless something else has come under the finger.
  if (!lit?.contains(document.elementFromPoint(clientX, clientY))) dispatchEvent(new Event("controlschange"));
});

document.addEventListener("keydown", (event) => {
  const lit = event.target.closest(".lit");
  if (event.key === "Escape" && (card || space)) goBack();
  else if (lit && event.key in ARROWS) stepFrom(lit, ARROWS[event.key]);
  else if (lit && ["Enter", " "].includes(event.key)) pickSpace(lit);
  else return;
  event.preventDefault();
});

function hint({ target }) {
  const lit = target.closest?.(".lit");
  const move = target.closest?.("#move button[name=moves]")?.value;
  showTrail((lit ? leadingTo(lit.dataset.space)[0] : choices.find((choice) => choice.move === move)) ?? proposed()[0]);
}
document.addEventListener("pointerover", hint);
document.addEventListener("focusin", hint);
