// The learner's files in the browser's storage, each with the time of its last edit.
import { bytesOf, digest, fileOf, isNotebook, sameVersion } from "./versions.js";

export const REPLACED = "replaced-work";
export const LIVE_WIDGET = "application/vnd.jupyter.widget-view+json";

export async function openStore(contents) {
  // JupyterLite has no public way to give a file a time. pyproject.toml pins its version.
  const storage = await contents.defaultDrive.storage;
  await storage.ready(); // until then, its methods are only stand-ins
  const put = storage.setItem.bind(storage);

  storage.setItem = async (path, model) => {
    if (!isNotebook(model.content)) return put(path, model);
    // Running a notebook saves it too. That must not make it newer than work done elsewhere.
    const before = await storage.getItem(path);
    if (isNotebook(before?.content) && digest(before.content) === digest(model.content)) {
      model.last_modified = before.last_modified;
    }
    // No widget outlives the page, and a stored one would be "Error displaying widget".
    const still = (key, value) => (key === LIVE_WIDGET ? undefined : value);
    return put(path, { ...model, content: JSON.parse(JSON.stringify(model.content, still)) });
  };

  async function find(path) {
    try {
      return await contents.get(path, { content: false });
    } catch (error) {
      if (error.response?.status === 404) return null;
      throw error;
    }
  }

  // Return a file, or null if there is none. What is only published is fetched.
  async function read(path) {
    const model = await storage.getItem(path)
      ?? (await find(path) && await contents.get(path, { content: true }));
    return model && fileOf(path, new Date(model.last_modified), contentOf(model));
  }

  async function readAll(folder = "") {
    const { content } = await contents.get(folder, { content: true });
    const inside = ({ type, path }) => (type === "directory" ? readAll(path) : read(path));
    return (await Promise.all(content.map(inside))).flat();
  }

  async function makeFolderFor(path) {
    const folder = path.split("/").slice(0, -1).join("/");
    if (!folder || await find(folder)) return;
    await makeFolderFor(folder);
    await contents.save(folder, { type: "directory", format: "json" });
  }

  async function write({ path, time = new Date(), notebook, bytes }) {
    await makeFolderFor(path);
    await contents.save(path, notebook
      ? { type: "notebook", format: "json", content: notebook }
      : { type: "file", format: "base64", content: base64(bytes) });
    await put(path, { ...await storage.getItem(path), last_modified: time.toISOString() });
  }

  // Put a version that is about to be replaced where the learner can find it, and return where.
  async function keep(file) {
    const [, stem, ending] = file.path.match(/^(.+?)(\.[^./]*)?$/);
    const local = new Date(file.time - file.time.getTimezoneOffset() * 60000).toISOString();
    const when = `${local.slice(0, 10)} ${local.slice(11, 13)}h${local.slice(14, 16)}`;
    for (let number = 1; ; number++) {
      const path = `${REPLACED}/${stem} ${when}${number > 1 ? ` (${number})` : ""}${ending ?? ""}`;
      const there = await read(path);
      if (!there) await write({ ...file, path });
      if (!there || sameVersion(there, file)) return path;
    }
  }

  return { find, read, readAll, write, keep, remove: (path) => contents.delete(path) };
}

const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function contentOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
  return format === "text" ? new TextEncoder().encode(content) : bytesOf(content);
}
