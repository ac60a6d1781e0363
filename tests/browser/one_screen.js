// Lists what keeps the match page from holding the whole turn on one screen.
(wanted) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const fault = (element, what) => faults.push(`${element.outerHTML.slice(0, 70)} ${what}`);
  const isInside = (box, frame) => box.left > frame.left - 1 && box.top > frame.top - 1 && box.right < frame.right + 1 && box.bottom < frame.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push(`The page scrolls: ${scrollWidth}x${scrollHeight}`);

  // The chips lie under a clear button, which opens the list of players.
  const topmost = (x, y) => document.elementsFromPoint(x, y).find((one) => !one.matches("#open-players, #tap-shield"));
  const controls = ".bar .tool, .dock :is(button, summary, a), #story :is(button, summary), .overlays :is(button, a, input), .tip button, #next-match :is(button, a)";
  for (const selector of wanted) if (!all(selector).length) faults.push(`${selector} is missing`);
  for (const element of all([...wanted, controls].join())) {
    const box = element.getBoundingClientRect();
    const frame = element.closest(".dock")?.getBoundingClientRect() ?? screen;
    if (!isInside(box, screen) || !isInside(box, frame)) fault(element, "is out of view");
    else if (!element.contains(topmost(box.x + box.width / 2, box.y + box.height / 2))) fault(element, "is covered");
    if (element.matches("button, summary, #prompt") && element.scrollHeight > element.clientHeight + 2 && !element.matches("#recent *")) fault(element, "overflows");
  }

  if (wanted.includes("#board")) {
    const board = document.getElementById("board");
    const { x, y, width, height } = board.viewBox.baseVal;
    for (let n = 0; n < 25; n++) {
      const point = new DOMPoint(x + width * (0.04 + 0.23 * (n % 5)), y + height * (0.04 + 0.23 * Math.floor(n / 5))).matrixTransform(board.getScreenCTM());
      const over = topmost(point.x, point.y);
      if (!board.contains(over)) fault(over ?? board, "hides a part of the board");
    }
  }

  for (const target of all(`${controls}, .lit, .drawer :is(button, summary, .button, select, label:has(input))`)) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.5 && !target.closest("[data-enlarges]")) fault(target, `is only ${width}x${height}`);
  }
  return [...new Set(faults)];
}
