// The language buttons, on every page.

document.addEventListener("click", async ({ target }) => {
  const language = target.closest("[data-language]")?.dataset.language;
  if (!language) return;
  await fetch(`${document.documentElement.dataset.root}/language`, { method: "POST", body: new URLSearchParams({ language }) });
  location.reload();
});
