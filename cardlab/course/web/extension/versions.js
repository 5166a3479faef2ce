// Telling one version of a file from another.
// A file is {path, time, bytes} or {path, time, notebook}.

// The twin of digest in course/shipped.py.
export function digest(notebook) {
  const sources = notebook.cells.map((cell) => [cell.source].flat().join(""));
  const data = new TextEncoder().encode(sources.filter((text) => text.trim()).join("\0"));
  let crc = ~0;
  for (const byte of data) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return `${data.length}-${(~crc >>> 0).toString(16).padStart(8, "0")}`;
}

// The digest of the published notebook that this one was made from.
export const beganAs = (file) => file?.notebook?.metadata.cardlab?.digest;

// Whether this is a published notebook in which nothing was typed. It may have been run.
export const untouched = (file) =>
  Boolean(file.notebook) && digest(file.notebook) === beganAs(file);

export function sameVersion(one, other) {
  if (one.notebook && other.notebook) return digest(one.notebook) === digest(other.notebook);
  return Boolean(one.bytes && other.bytes) && one.bytes.length === other.bytes.length
    && one.bytes.every((byte, at) => byte === other.bytes[at]);
}

// Return a file of these bytes. A notebook that is damaged stays as its bytes.
export function fileOf(path, time, bytes) {
  const json = path.endsWith(".ipynb") ? jsonIn(bytes) : null;
  return isNotebook(json) ? { path, time, notebook: json } : { path, time, bytes };
}

export const isNotebook = (json) => Array.isArray(json?.cells) && json.metadata instanceof Object
  && json.cells.every((cell) => cell instanceof Object);

export function jsonIn(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

export const bytesOf = (json) => new TextEncoder().encode(`${JSON.stringify(json, null, 1)}\n`);
