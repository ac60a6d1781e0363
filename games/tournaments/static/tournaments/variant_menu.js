// Offers only the variants of the chosen game. A change of game picks the first of them.

document.addEventListener("DOMContentLoaded", () => {
  const [game, menu] = ["id_game", "id_variant"].map((id) => document.getElementById(id));

  function offer(isNewGame) {
    const isOfAnotherGame = (option) => !["", game.value].includes(option.dataset.game);
    // Safari shows a hidden option.
    for (const option of menu.options) option.hidden = option.disabled = isOfAnotherGame(option);
    for (const group of menu.querySelectorAll("optgroup")) group.hidden = group.firstElementChild.hidden;
    if (isNewGame || menu.selectedOptions[0].hidden) menu.querySelector("option:enabled").selected = true;
  }

  offer(false);
  game.addEventListener("change", () => offer(true));
});
