/** Copies what a button with data-copy holds. Resolves to whether that worked. */
export async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    return true;
  } catch {
    // The clipboard API needs HTTPS, which a table on a home network lacks.
    button.parentElement.querySelector("input")?.select();
    return document.execCommand("copy");
  }
}
