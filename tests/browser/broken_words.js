// Lists the words that are broken across two lines of a button.
() => [...document.querySelectorAll("button, summary, .button")].flatMap((button) => {
  const broken = [];
  const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\w+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      // A word on a line that ends in an ellipsis has two boxes, at the same height.
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
})
