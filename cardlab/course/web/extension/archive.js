// A learner's files as a zip of one folder, which `cardlab lab` opens too.
import { bytesOf, fileOf } from "./versions.js";

export const FOLDER = "cardlab-course";
export const ANSWERS = "cardlab-progress.json"; // as in practice/store.py
const DESKTOP_KERNEL = { display_name: "Python 3 (ipykernel)", language: "python", name: "python3" };

// Loaded at once, so that work can still be downloaded when the connection has been lost.
const library = import("../../runtime/zip-native.min.js").then(() => {
  window.zip.configure({ useWebWorkers: false });
  return window.zip;
});

export async function zipOf(files) {
  const zip = await library;
  const writer = new zip.ZipWriter(new zip.BlobWriter("application/zip"));
  for (const { path, time, notebook, bytes } of files) {
    const data = bytes ?? bytesOf({
      ...notebook,
      metadata: { ...notebook.metadata, kernelspec: DESKTOP_KERNEL },
    });
    await writer.add(`${FOLDER}/${path}`, new zip.Uint8ArrayReader(data), { lastModDate: time });
  }
  return writer.close();
}

// Return the files of the course folder in a zip, which may have been unzipped and zipped again.
export async function filesIn(blob) {
  const zip = await library;
  const entries = await new zip.ZipReader(new zip.BlobReader(blob)).getEntries();
  const named = entries.filter((entry) => !entry.directory)
    .map((entry) => ({ entry, parts: entry.filename.split(/[/\\]/) }))
    .filter(({ parts }) => !parts.some((part) => part.startsWith(".") || isClutter(part)));
  const [topmost] = named.map(({ parts }) => parts)
    .filter((parts) => parts.at(-1).endsWith(".ipynb") || parts.at(-1) === ANSWERS)
    .sort((one, other) => one.length - other.length);
  if (!topmost) throw new Error("It has no notebook in it");
  const folder = topmost.slice(0, -1);
  const inside = named.filter(({ parts }) => folder.every((part, at) => parts[at] === part));
  return Promise.all(inside.map(async ({ entry, parts }) => {
    const bytes = await entry.getData(new zip.Uint8ArrayWriter(), { checkSignature: true });
    return fileOf(parts.slice(folder.length).join("/"), entry.lastModDate, bytes);
  }));
}

const isClutter = (name) => ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].includes(name);
