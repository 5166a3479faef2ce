// Bringing the notebooks in this browser up to date, by the rules of course/folder.py.
// A copy in the browser's storage hides the published one, and running a notebook makes a copy.
import { crc32 } from "./zip.js";

const OFFERED = ".cardlab-offered.txt";

// The twin of digest in course/shipped.py.
export function digest(notebook) {
  const sources = notebook.cells.map((cell) => [cell.source].flat().join(""));
  const data = new TextEncoder().encode(sources.filter((text) => text.trim()).join("\0"));
  return `${data.length}-${crc32(data).toString(16).padStart(8, "0")}`;
}

export async function updateNotebooks({ contents, serverSettings }, tell) {
  // Always ask the server, or the browser's cache could hide a correction.
  const published = async (path) =>
    (await fetch(serverSettings.baseUrl + path, { cache: "no-cache" })).json();
  const names = (await published("api/contents/all.json")).content.map((file) => file.name);
  const notebooks = await Promise.all(
    names.map((name) => published(`files/${encodeURIComponent(name)}`)));
  const copies = await Promise.all(names.map((name) => read(contents, name)));

  for (const [at, name] of names.entries()) {
    const notebook = notebooks[at], copy = copies[at], newest = digest(notebook);
    notebook.metadata.cardlab = { ...notebook.metadata.cardlab, digest: newest };
    if (copy?.now === newest) continue;
    if (!copy || copy.untouched) {
      await write(contents, name, notebook);
    } else if (copy.beganAs !== newest) {
      const beside = await offer(contents, name, notebook);
      if (beside) tell(`You edited ${name}, so it is kept. Its new version is ${beside}.`);
    }
  }
}

// Put a new version beside an edited notebook and return its name, unless that was done before.
async function offer(contents, edited, notebook) {
  const record = await contents.get(OFFERED, { content: true, format: "text" }).catch(() => null);
  const offered = record?.content ?? "", newest = digest(notebook);
  if (offered.split("\n").includes(newest)) return null;
  for (let number = 1; ; number++) {
    const name = edited.replace(/\.ipynb$/, `_new${number > 1 ? number : ""}.ipynb`);
    const copy = await read(contents, name);
    if (copy?.beganAs === newest) return null;
    if (!copy || copy.untouched) {
      await write(contents, name, notebook);
      await contents.save(OFFERED, { type: "file", format: "text", content: `${offered}${newest}\n` });
      return name;
    }
  }
}

// Return what a stored notebook is, or null if there is none. One that is damaged has no digests.
async function read(contents, name) {
  const folder = await contents.get("", { content: true });
  if (!folder.content.some((file) => file.name === name)) return null;
  try {
    const { content } = await contents.get(name, { content: true, format: "json" });
    const now = digest(content), beganAs = content.metadata.cardlab?.digest;
    return { now, beganAs, untouched: now === beganAs };
  } catch {
    return { untouched: false };
  }
}

function write(contents, name, content) {
  return contents.save(name, { type: "notebook", format: "json", content });
}
