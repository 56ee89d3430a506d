// An act either sends a command or opens a dialog.

import { closeCard, closeSheet, openDialog } from "./dialogs.js";
import { labelled } from "./faults.js";
import { request } from "./scene.js";
import { awaited, dismiss, toast, words } from "./toast.js";

const RETRY_DELAYS = [300, 1000, 2500];
const inFlight = new Set();

export const open = openDialog;
export const close = closeCard;
export { closeSheet, toast };

/** Resolves to whether the command was stored. `done` also runs if it is refused and then forced. `form` has its fields. */
export async function send(command, done, form) {
  const key = JSON.stringify(command);
  if (inFlight.has(key)) return false;
  inFlight.add(key);
  const answer = await awaited(deliver(command)).finally(() => inFlight.delete(key));
  if (answer.seq === undefined) {
    const message = answer.message ? labelled(answer.message, form, true) : words.offline;
    toast(message, answer.forceable && (() => send({ ...command, force: true }, done)));
    return false;
  }
  dismiss();
  done?.();
  return true;
}

/** Takes an act as an object or as its JSON. A command that is stored ends the aiming. */
export function perform(act) {
  const fields = typeof act === "string" ? JSON.parse(act) : act;
  return fields.open ? open(fields) : send(fields, closeCard);
}

// Trying again is safe, because the server applies one command id once.
async function deliver(command) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...command, command_id: id }),
  };
  for (const delay of [...RETRY_DELAYS, 0]) {
    try {
      const answer = await (await request("commands", options)).json();
      if (answer.code !== "database_away" || !delay) return answer;
    } catch {
      // The server is away, or a proxy answered for it.
    }
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
  return {};
}
