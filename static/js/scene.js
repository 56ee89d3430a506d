// The scene that this tab of the GM's has in view. It goes with every request, and the address keeps it for a reload.
// A change sends the event "entaku:scene" on the document.

export const HEADER = "Entaku-Scene";
const PARTY = "party";
let scene = document.body.dataset.scene;

/** A scene's id or "party"; for a player, undefined. */
export const sceneInView = () => scene;

/** An answer's header says when a command has turned this tab to another scene. */
export function turnTo(other) {
  if (!other || other === scene) return;
  scene = other;
  const address = new URL(location);
  if (scene === PARTY) address.searchParams.delete("scene");
  else address.searchParams.set("scene", scene);
  history.replaceState(null, "", address);
  document.dispatchEvent(new CustomEvent("entaku:scene"));
}

/** As fetch, for a route that acts on a scene or shows one. */
export async function request(address, options = {}) {
  const response = await fetch(address, { ...options, headers: { ...options.headers, ...(scene && { [HEADER]: scene }) } });
  turnTo(response.headers.get(HEADER));
  return response;
}
