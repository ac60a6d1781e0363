// Notices lie just above the controls, or in the drawer that covers them. A tap puts one away.

const GOOD_NEWS_MS = 8000;
const notices = document.getElementById("notices");
const notice = document.getElementById("notice");
const story = document.getElementById("story");
let timer = null;

/** The notice that is on show, or "". */
export const currentNotice = () => (notice.hidden ? "" : notice.textContent);

/** Show a notice, or with no text take it away. Bad news stays until the next press. */
export function tell(text, isBad = true) {
  clearTimeout(timer);
  notice.classList.toggle("error", isBad);
  if (notice.textContent !== (text ?? "")) notice.textContent = text ?? "";
  notice.hidden = !text;
  if (text && !isBad) timer = setTimeout(() => tell(null), GOOD_NEWS_MS);
}

function dismissLoadedMessages() {
  for (const message of notices.querySelectorAll("[role=status]")) message.remove();
}

notices.addEventListener("click", () => {
  dismissLoadedMessages();
  tell(null);
});
document.addEventListener("submit", dismissLoadedMessages);
for (const drawer of document.querySelectorAll(".drawer")) {
  drawer.addEventListener("toggle", () => {
    const topmost = [...document.querySelectorAll(".drawer:popover-open")].at(-1);
    if (topmost) topmost.append(notices);
    else story.after(notices);
  });
}
