// Putting the files of a zip back. Of two versions the newer stays, and the other is kept too.
import { ANSWERS } from "./archive.js";
import { REPLACED } from "./store.js";
import { bytesOf, jsonIn, sameVersion, untouched } from "./versions.js";

// Return the paths that were written, and what to tell the learner.
export async function restore(store, files) {
  const written = [], newerHere = [], replaced = [], failed = [];

  async function putBack(file) {
    const here = await store.read(file.path);
    if (!here) return !untouched(file) && file; // a lesson that the course no longer has
    if (sameVersion(file, here)) return cellsRun(file) > cellsRun(here) && file;
    if (untouched(file)) return null;
    if (untouched(here)) return file;
    if (file.path === ANSWERS && hasAnswers(file) && hasAnswers(here)) {
      return mergeAnswers(store, here, file);
    }
    const newer = file.time > here.time;
    await store.keep(newer ? here : file);
    (newer ? replaced : newerHere).push(file.path);
    return newer && file;
  }

  for (const file of files) {
    try {
      const version = await putBack(file);
      if (version) await store.write(version).then(() => written.push(file.path));
    } catch (error) {
      failed.push(`${file.path} could not be put back (${error.message}).`);
    }
  }
  const said = [...failed];
  if (written.length) {
    said.push(`Your work is back: ${written.length} ${written.length > 1 ? "files" : "file"}.`);
  }
  if (newerHere.length) said.push(`These were newer here: ${newerHere.join(", ")}.`);
  if (replaced.length) said.push(`These were newer in the zip: ${replaced.join(", ")}.`);
  if (newerHere.length || replaced.length) {
    said.push(`You now have the newer versions. The older ones are in the folder ${REPLACED}.`);
  }
  return { written, said: said.join("\n") || "All the work in this zip is here already." };
}

const cellsRun = ({ notebook }) => notebook?.cells.filter((cell) => cell.execution_count).length;

const hasAnswers = ({ bytes }) => jsonIn(bytes)?.entries instanceof Object;

// Return one file with the answers of both, or null if the zip adds nothing.
async function mergeAnswers(store, here, zipped) {
  const [ours, theirs] = [jsonIn(here.bytes), jsonIn(zipped.bytes)];
  const better = Object.entries(theirs.entries)
    .filter(([name, entry]) => !ours.entries[name] || isBetter(entry, ours.entries[name]));
  if (!better.length) return null;
  if (better.some(([name]) => ours.entries[name]?.answer != null)) await store.keep(here);
  const format = Math.max(ours.format, theirs.format);
  const entries = { ...ours.entries, ...Object.fromEntries(better) };
  return { path: ANSWERS, bytes: bytesOf({ ...ours, format, entries }) };
}

// An activity that is done stays done. Answers of format 1 have no time.
const isBetter = (one, other) =>
  (one.done === other.done ? (one.time ?? 0) > (other.time ?? 0) : one.done);
