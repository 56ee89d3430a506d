// The pages around the table.

import "./language.js";

document.addEventListener("change", async ({ target }) => {
  const [file] = target.dataset.upload ? target.files : [];
  if (!file) return;
  const problem = document.getElementById("upload-problem");
  try {
    const response = await fetch(target.dataset.upload, { method: "POST", body: file });
    if (response.ok) location.assign(response.url);
    else problem.textContent = (await response.json()).message;
  } catch {
    problem.textContent = target.dataset.offline;
  }
  target.value = "";
});
