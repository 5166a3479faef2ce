// Writing a zip without compression, which is all that a folder of notebooks needs.

export function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const short = (n) => new Uint8Array([n, n >>> 8]);
const long = (n) => new Uint8Array([n, n >>> 8, n >>> 16, n >>> 24]);
const size = (parts) => parts.reduce((total, part) => total + part.length, 0);
const NAMES_ARE_UTF8 = 0x800;

// Return a Blob of these [name, bytes] pairs.
export function zip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const body = [], directory = [];
  for (const [path, data] of files) {
    const name = new TextEncoder().encode(path), offset = size(body);
    const header = [
      ...[20, NAMES_ARE_UTF8, 0, time, date].map(short), // version, flags, method
      ...[crc32(data), data.length, data.length].map(long),
      ...[name.length, 0].map(short),
    ];
    body.push(long(0x04034b50), ...header, name, data);
    // The ten bytes are a comment's length, a disk's number and attributes: none of them.
    directory.push(long(0x02014b50), short(20), ...header, new Uint8Array(10), long(offset), name);
  }
  const counts = [0, 0, files.length, files.length].map(short);
  const end = [long(0x06054b50), ...counts, long(size(directory)), long(size(body)), short(0)];
  return new Blob([...body, ...directory, ...end], { type: "application/zip" });
}
