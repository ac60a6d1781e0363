// Making a move by hand: pick a card or a lit space, see what it would do, then lay it out or send it.
// The page lists every legal move with its card, space and warning, so no rule is known here.

import { layOut, startAfresh, steps } from "./laid_out_steps.js";
import { measureSpaces, middleOf } from "./magnifier.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const make = (tag, textContent, properties) => Object.assign(document.createElement(tag), { textContent, ...properties });
const focus = (element) => element?.focus({ preventScroll: true });
const guardAgainstSecondTap = () => dispatchEvent(new Event("controlschange"));
const isBusy = () => Boolean(document.querySelector("#turn [aria-busy]"));

// What is drawn over the pieces: marks, and the board as laid-out steps would leave it.
const previews = document.createElementNS("http://www.w3.org/2000/svg", "g");
previews.id = "previews";
byId("layer").after(previews);

let choices = [];
let prompt = [];
// A card that every move on the board needs, as in a dodge, is in hand from the start.
let neededCard = null;
let card = null;
let space = null;
// A move whose own button was pressed, and which has a warning.
let doubted = null;

const isDiscard = (choice) => "discard" in choice;
const madeWith = (held) => choices.filter((choice) => choice.with === (held?.dataset.card ?? ""));
const isPicking = () => Boolean(space || doubted || card !== neededCard);

function leadingTo(name) {
  // A card that is aimed at no space leaves the spaces lit as they were.
  const aimed = madeWith(card).some((choice) => choice.at) ? madeWith(card) : madeWith(neededCard);
  return aimed.filter((choice) => choice.at === name);
}

function proposed() {
  if (doubted) return [doubted];
  if (space) return leadingTo(space);
  if (card === neededCard) return [];
  const plays = madeWith(card).filter((choice) => !isDiscard(choice));
  const isOnePlace = new Set(plays.map((choice) => choice.at)).size === 1;
  return [...(isOnePlace ? plays : []), ...madeWith(card).filter(isDiscard)];
}

function showTrail(choice) {
  const trail = choice?.trail.split(" ") ?? [];
  for (const target of all("[data-space]")) target.classList.toggle("trail", trail.includes(target.dataset.space));
}

function lightSpaces() {
  let isFirst = true;
  for (const target of all("#targets > [data-space]")) {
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
  for (const mark of all("[data-for-card]")) {
    mark.setAttribute("display", mark.dataset.forCard === (card?.dataset.card ?? "") ? "inline" : "none");
  }
  for (const part of all("#board [data-symbol]")) {
    part.classList.toggle("passed-over", Boolean(space) && !proposed().some(({ symbol }) => symbol === part.dataset.symbol));
  }
  measureSpaces();
}

function offerButton(choice) {
  // A choice that has a symbol keeps the look of its own button.
  const own = choice.symbol && !choice.warning && document.querySelector(`#buttons .${choice.symbol}`)?.cloneNode(true);
  if (own) return Object.assign(own, { className: `primary ${choice.symbol}` });
  const label = isDiscard(choice) ? "Discard" : choice.label + (choice.warning ? " anyway" : "");
  const className = isDiscard(choice) ? "discard" : choice.warning ? "danger" : "primary";
  const button = make("button", label, { name: "moves", value: choice.move, className });
  button.setAttribute("aria-describedby", "prompt");
  if ("step" in choice) button.type = "button";
  else if (steps.length && !choice.warning) button.append(make("small", "and send"));
  return button;
}

function explanation() {
  const offers = proposed();
  const warning = offers.find((choice) => choice.warning)?.warning;
  if (warning) return [make("p", warning, { className: "warning" })];
  if (space) return [make("p", offers.length > 1 ? "Pick one of these moves." : `${offers[0].text}?`, { className: "legend" })];
  if (card === neededCard) return prompt;
  const { effect, whyNot } = card.dataset;
  const plays = madeWith(card).filter((choice) => !isDiscard(choice));
  if (plays[0]?.gain) return [make("p", plays[0].gain, { className: "legend" })];
  const next = offers.includes(plays[0]) ? `${plays[0].text}?` : "Pick a lit space.";
  const about = make("p", `${effect} `, { className: "legend" });
  if (!plays.length) about.append(make("b", whyNot, { className: "why-not" }));
  else if (plays.length === 1 || !offers.includes(plays[0])) about.append(make("b", next));
  return [about];
}

function render() {
  lightSpaces();
  showTrail(proposed()[0]);
  if (!byId("turn")) return;
  for (const held of all(".card")) held.setAttribute("aria-pressed", held === card);
  const back = make("button", "Back", { type: "button", id: "back" });
  byId("preview").replaceChildren(...(isPicking() ? [back, ...proposed().map(offerButton)] : []));
  byId("preview").hidden = !isPicking();
  byId("turn").classList.toggle("picking", isPicking());
  const said = explanation();
  if (said[0] !== byId("prompt").firstElementChild) byId("prompt").replaceChildren(...said);
}

function readChoices() {
  choices = all("#choices button").map((choice) => ({ ...choice.dataset, move: choice.value }));
  prompt = all("#prompt > *");
  previews.replaceChildren(...all("#targets > #above-pieces"));
  byId("board").classList.toggle("laid-out", steps.length > 0);
  const aimed = choices.filter((choice) => choice.at);
  const needed = new Set(aimed.map((choice) => choice.with));
  const isOfUse = aimed.some((choice) => !choice.warning);
  const mustAnswer = byId("move")?.matches("[data-awaited]") && !choices.some(isDiscard) && needed.size === 1 && isOfUse;
  neededCard = mustAnswer && all(".card:enabled").find((held) => needed.has(held.dataset.card)) || null;
  [card, space, doubted] = [neededCard, null, null];
  render();
}

/** Read the moves that the page now offers, and lay out again any steps that were not sent. */
export function reset() {
  const kept = startAfresh();
  readChoices();
  if (kept.length) layOut(kept, "The match has changed, so your moves were taken back. ");
}

const firstOffer = () => document.querySelector("#preview :is(.primary, .danger)");
// A move with a warning is not put under the Enter key.
const focusOffer = () => focus(firstOffer()?.matches(".danger") ? byId("back") : firstOffer());

function pickSpace(target) {
  if (isBusy()) return;
  const [choice, another] = leadingTo(target.dataset.space);
  const isPlain = !another && !choice.warning;
  if (isPlain && "step" in choice) return layOut([...steps, choice.move]);
  if (isPlain && space === target.dataset.space) return firstOffer().click();
  [space, doubted] = [target.dataset.space, null];
  render();
  focusOffer();
  guardAgainstSecondTap();
}

function pickCard(held) {
  [card, space, doubted] = [card === held ? neededCard : held, null, null];
  render();
  if (firstOffer()) focusOffer();
  else if (card && madeWith(card).some((choice) => choice.at)) focus(document.querySelector(".lit"));
}

function goBack() {
  const from = doubted ? byId("prompt") : space ? document.querySelector(".chosen") : card;
  if (!space && !doubted) card = neededCard;
  space = doubted = null;
  render();
  focus(from);
}

function stepFrom(target, [x, y]) {
  const [x0, y0] = middleOf(target);
  const cost = (other) => {
    const [dx, dy] = [middleOf(other)[0] - x0, middleOf(other)[1] - y0];
    const along = dx * x + dy * y;
    return along > 1 ? along + 2 * Math.abs(dx * y + dy * x) : Infinity;
  };
  const next = all(".lit").reduce((best, other) => (cost(other) < cost(best) ? other : best), target);
  target.setAttribute("tabindex", -1);
  next.setAttribute("tabindex", 0);
  next.focus();
}

addEventListener("stepschange", ({ detail: notice }) => {
  readChoices();
  if (notice) byId("prompt").replaceChildren(make("p", notice, { className: "warning" }));
  if (document.activeElement === document.body) focus(byId("prompt"));
  guardAgainstSecondTap();
});
document.addEventListener("spacepick", ({ target }) => pickSpace(target));

document.addEventListener("click", (event) => {
  const lit = event.target.closest(".lit");
  if (lit) return pickSpace(lit);
  const button = event.target.closest("#move button");
  if (!button) return;
  // What is on its way to the server decides which moves come next.
  if (isBusy()) return event.preventDefault();
  const choice = choices.find(({ move }) => move === button.value);
  if (button.matches(".card")) pickCard(button);
  else if (button.id === "back") goBack();
  else if (button.id === "undo") layOut(steps.slice(0, -1));
  else if (choice && button.type === "button") layOut([...steps, choice.move]);
  else if (choice?.warning && button.matches("#buttons *, #hint")) {
    event.preventDefault();
    doubted = choice;
    render();
    focusOffer();
  } else return;
  guardAgainstSecondTap();
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return;
  const lit = event.target.closest(".lit");
  const sheet = document.querySelector("#turn details[open]");
  const isEscape = event.key === "Escape" && !isBusy() && !document.querySelector(":popover-open");
  if (isEscape && sheet) {
    sheet.open = false;
    focus(sheet.firstElementChild);
  } else if (isEscape && isPicking()) goBack();
  else if (isEscape && steps.length) layOut(steps.slice(0, -1));
  else if (lit && event.key in ARROWS) stepFrom(lit, ARROWS[event.key]);
  else if (lit && ["Enter", " "].includes(event.key)) pickSpace(lit);
  else return;
  event.preventDefault();
});

// A sheet covers the board, so it closes once it has done its job.
addEventListener("matchupdate", ({ detail }) => {
  if (detail.refused === false) for (const sheet of all("#turn details")) sheet.open = false;
});

function showTrailUnder({ target }) {
  const lit = target.closest?.(".lit");
  const move = target.closest?.("#move button[name=moves]")?.value;
  showTrail((lit ? leadingTo(lit.dataset.space)[0] : choices.find((choice) => choice.move === move)) ?? proposed()[0]);
}
document.addEventListener("pointerover", showTrailUnder);
document.addEventListener("focusin", showTrailUnder);
