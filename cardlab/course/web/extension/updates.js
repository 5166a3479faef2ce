// Bringing the notebooks in this browser up to date, by the rules of course/folder.py.
// A copy in the browser's storage hides the published one, and running a notebook makes a copy.
import { tell } from "./messages.js";
import { beganAs, digest, jsonIn, sameVersion, untouched } from "./versions.js";

const OFFERED = ".cardlab-offered.txt";
const RECORD = ".cardlab-course.json"; // as in course/record.py

export async function updateNotebooks(store, baseUrl) {
  // Always ask the server, or the browser's cache could hide a correction.
  const published = async (path) => (await fetch(baseUrl + path, { cache: "no-cache" })).json();
  const course = await published("course.json");
  const versions = await Promise.all(course.notebooks.map(async (path) => ({
    newest: { path, notebook: await published(`files/${encodeURIComponent(path)}`) },
    copy: await store.read(path),
  })));
  for (const { newest, copy } of versions) {
    if (copy && sameVersion(copy, newest)) continue;
    if (!copy || untouched(copy)) {
      await store.write(newest);
    } else if (beganAs(copy) !== digest(newest.notebook)) {
      const beside = await offer(store, newest);
      if (beside) tell(`You edited ${copy.path}, so it is kept. Its new version is ${beside}.`);
    }
  }
  await dropRemoved(store, course);
}

// Put a new version beside an edited notebook and return its name, unless that was done before.
async function offer(store, newest) {
  const offered = new TextDecoder().decode((await store.read(OFFERED))?.bytes);
  const version = digest(newest.notebook);
  if (offered.split("\n").includes(version)) return null;
  for (let number = 1; ; number++) {
    const path = newest.path.replace(/\.ipynb$/, `_new${number > 1 ? number : ""}.ipynb`);
    const copy = await store.read(path);
    if (beganAs(copy) === version) return null;
    if (!copy || untouched(copy)) {
      await store.write({ ...newest, path });
      await writeText(store, OFFERED, `${offered}${version}\n`);
      return path;
    }
  }
}

// Delete the notebooks that the course no longer has, unless they were edited.
async function dropRemoved(store, { notebooks, standard, record }) {
  const earlier = await store.read(RECORD);
  for (const path of jsonIn(earlier?.bytes)?.notebooks ?? standard) {
    const copy = !notebooks.includes(path) && await store.read(path);
    if (copy && untouched(copy)) await store.remove(path);
  }
  if (record) await writeText(store, RECORD, record);
  else if (earlier) await store.remove(RECORD);
}

const writeText = (store, path, text) =>
  store.write({ path, bytes: new TextEncoder().encode(text) });
