// A long form outlives a closed dialog and a reloaded page: the browser keeps the act that opens it as it was.

const key = (dialog) => `entaku:draft:${location.pathname}:${dialog}`;

document.addEventListener("entaku:dialog", () => {
  try {
    const act = document.querySelector("[data-remember]")?.dataset.remember;
    if (act) localStorage.setItem(key(JSON.parse(act).open), act);
    for (const button of document.querySelectorAll("[data-resume]")) {
      const kept = localStorage.getItem(key(button.dataset.resume));
      if (kept) button.dataset.act = kept;
      button.hidden = !kept;
    }
  } catch {
    // The browser allows this site no storage.
  }
});
