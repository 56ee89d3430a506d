// A dropped folder, such as a Foundry pack or module, as a form of files that are named by their paths.

// A module also holds pictures, scripts and translations.
const READ = /(\.(json|jsonl|db|ldb|sst|csv|tsv|toml|uvtt|d[df]2vtt)|^\d+\.log)$/i;
const PASSED_OVER = /^(\..*|node_modules|lang|languages|(module|system|world|template|package(-lock)?)\.json)$/i;

export async function formOf(entries) {
  const form = new FormData();
  for (const entry of entries) await add(form, entry);
  return form;
}

async function add(form, entry) {
  if (entry.isFile) {
    const file = await new Promise((done) => entry.file(done, () => done(new Blob())));
    // An empty log is usual in a pack, and would only count against the files of one drop.
    if (file.size || !entry.name.endsWith(".log")) form.append("files", file, entry.fullPath.slice(1));
    return;
  }
  const reader = entry.createReader();
  // A reader gives a folder's entries a batch at a time.
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done, () => done([])))).length; ) {
    for (const inner of batch) {
      if (!PASSED_OVER.test(inner.name) && (inner.isDirectory || READ.test(inner.name))) await add(form, inner);
    }
  }
}
