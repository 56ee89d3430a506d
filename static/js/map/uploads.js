// Sending files, with a progress bar. On a file input:
//   data-upload    the address to send it to, such as "uploads?kind=token"
//   data-field     the field that gets the upload's id: of the form, or of the command in
//   data-uploaded  a command to send afterwards
//   data-named     a field of that command that gets the file's name

import { open, send } from "../acts.js";
import { float } from "../floating.js";
import { HEADER, sceneInView, turnTo } from "../scene.js";
import { toast, words } from "../toast.js";

function progressBar(file) {
  const box = Object.assign(document.createElement("label"), { className: "upload" });
  const bar = document.createElement("progress");
  box.append(file.name, bar);
  float(box);
  return bar;
}

// Gives the server's answer, or null once the reason has been shown.
export async function upload(file, address) {
  const url = new URL(address, document.baseURI);
  url.searchParams.set("name", file.name);
  const bar = progressBar(file);
  // fetch cannot report how much it has sent.
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.upload.onload = () => bar.removeAttribute("value");
  request.open("POST", url);
  if (sceneInView()) request.setRequestHeader(HEADER, sceneInView());
  await new Promise((done) => ((request.onloadend = done), request.send(file)));
  bar.parentElement.remove();
  turnTo(request.getResponseHeader(HEADER));
  const answer = request.response;
  if (!answer || request.status >= 300) {
    toast(answer?.message ?? words.offline);
    return null;
  }
  if (answer.notes?.length) toast(answer.notes.join(" "));
  if (answer.next) open(answer.next);
  return answer;
}

async function chosen({ target: input }) {
  if (!input.dataset.upload) return;
  // A push may redraw the input before the last file has gone.
  const [files, fields, form] = [[...input.files], { ...input.dataset }, input.form];
  input.value = "";
  for (const file of files) await deliver(file, fields, form);
}

export const nameOf = (file) => [...file.name.replace(/\.\w+$/, "")].slice(0, 80).join("");

async function deliver(file, { upload: address, field, uploaded, named }, form) {
  const answer = await upload(file, address);
  if (!answer || !field) return;
  if (uploaded) return send({ ...JSON.parse(uploaded), [field]: answer.id, ...(named && { [named]: nameOf(file) }) });
  form.elements[field].value = answer.id;
  form.elements[field].dispatchEvent(new Event("change", { bubbles: true }));
}

export function watchFileInputs() {
  document.addEventListener("change", chosen);
}

export function acceptDrops(zone, address, allowed, then) {
  const carriesFile = (event) => allowed() && event.dataTransfer.types.includes("Files");
  zone.addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    zone.classList.remove("dropping");
    upload(event.dataTransfer.files[0], address).then((answer) => answer && then?.(answer));
  });
}
