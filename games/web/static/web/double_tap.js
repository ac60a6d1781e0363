// Keeps the second tap of a double tap from doing anything, on every page and in the admin.
// It is not a module, so that it runs before a page that a first tap led to can be tapped.
{
  // A slow double tap takes half a second.
  const DOUBLE_TAP_MS = 650;
  // Nobody can have chosen a control that has been on show for less than this.
  const REACTION_MS = 250;
  // A page that is still here has had its request stopped or lost, so it may try again.
  const RESEND_MS = 10_000;
  const SHIELD_PIXELS = 96;
  const LAST_TAP = "spyhop.lastTap";

  // The shield is an unseen disc over the last tap. The rest of the page stays usable.
  const shield = Object.assign(document.createElement("div"), { id: "tap-shield" });
  shield.style.cssText = `position: fixed; z-index: 2147483647; width: ${SHIELD_PIXELS}px; aspect-ratio: 1;
    translate: -50% -50%; border-radius: 50%; touch-action: manipulation; user-select: none;
    -webkit-tap-highlight-color: transparent`;
  shield.addEventListener("mousedown", (event) => event.preventDefault());

  let tap = null;
  let stroke = null;
  let shieldTimer;
  let sentForm = null;
  let resendTimer;

  function raiseShield(atLeastMs = 0) {
    const milliseconds = tap ? Math.max(tap.at + DOUBLE_TAP_MS - Date.now(), atLeastMs) : 0;
    if (milliseconds <= 0) return;
    Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    document.documentElement.append(shield);
    clearTimeout(shieldTimer);
    shieldTimer = setTimeout(() => shield.remove(), milliseconds);
  }

  function allowSending() {
    clearTimeout(resendTimer);
    sentForm?.removeAttribute("aria-busy");
    sentForm = null;
  }

  function noteTap(event) {
    if (event.target === shield) return;
    tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
  }
  // A key or a script makes a click that has no place.
  addEventListener("click", (event) => event.detail && noteTap(event), { capture: true });
  // A touch that picks an enlarged space makes no click.
  addEventListener("pointerup", (event) => event.target.closest("[data-enlarges]") && noteTap(event), { capture: true });

  // The keyboard's double tap: the first press has passed the focus on to another control.
  addEventListener("keydown", (event) => {
    const isRepeat = event.key === stroke?.key && Date.now() - stroke.at < DOUBLE_TAP_MS;
    if (isRepeat && (stroke.control?.isConnected === false || (stroke.control && event.target.matches("#preview *")))) return event.preventDefault();
    stroke = { key: event.key, at: Date.now(), control: ["Enter", " "].includes(event.key) ? event.target.closest("button, .lit") : null };
    tap = null;
  }, { capture: true });

  // On the window, so that the match page's script has had its turn to send the form itself.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (sentForm) return event.preventDefault();
    sentForm = event.target;
    sentForm.setAttribute("aria-busy", true);
    resendTimer = setTimeout(allowSending, RESEND_MS);
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tap && { ...tap, hasSentForm: true }));
  });
  // Back can bring this page out of the browser's cache as it was left.
  addEventListener("pagehide", allowSending);

  // The match page's scripts send this when a press has changed what is on the page.
  addEventListener("controlschange", () => raiseShield(REACTION_MS));

  tap = JSON.parse(sessionStorage.getItem(LAST_TAP));
  raiseShield(tap?.hasSentForm ? REACTION_MS : 0);
  // The tap is kept, since this page may at once give way to another.
  delete tap?.hasSentForm;
  sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
}
