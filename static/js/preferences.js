// What a browser keeps is lost at a new address, so the seat keeps a copy of every setting whose key begins "entaku.".
// A browser's own choice stands; one that has made none starts from the seat's. Import this before whatever reads one.

const kept = JSON.parse(document.body.dataset.preferences);
const isSetting = ([key, value]) => key.startsWith("entaku.") && key.length <= 64 && value.length <= 64;
const settings = () => Object.entries(localStorage).filter(isSetting);

for (const [key, value] of Object.entries(kept).filter(isSetting)) {
  if (localStorage.getItem(key) === null) localStorage.setItem(key, value);
}
// Only what changes here is sent, so that a phone and a desktop do not keep overwriting each other.
const known = { ...Object.fromEntries(settings().filter(([key]) => key in kept)), language: kept.language };

function keep() {
  const language = document.body.dataset.chosenLanguage;
  const news = [...settings(), ...(language ? [["language", language]] : [])].filter(([key, value]) => known[key] !== value);
  if (!news.length) return;
  const values = Object.fromEntries(news);
  fetch("preferences", { method: "POST", body: JSON.stringify({ values }), keepalive: true }).then(
    ({ ok }) => ok && Object.assign(known, values),
    () => {},
  );
}

keep();
document.addEventListener("change", keep);
