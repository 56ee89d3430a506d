// Printing the open sheet. Paper cannot be unfolded, so whatever is folded is opened for it.

let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("#sheet details:not([open])")];
  for (const details of unfolded) details.open = true;
});

addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});
