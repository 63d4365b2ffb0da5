// Reads a zip's files, stored or deflated. The browser has the inflating, but not the directory.
const END = 0x06054b50;
const ENTRY = 0x02014b50;
const DEFLATED = 8;

export const isZip = (bytes) => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8;

/** Each file's `name`, its `size`, and `read()`. Throws if the directory is unsound. */
export function filesIn(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [short, long] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  let end = bytes.length - 22;
  while (long(end) !== END) end--;
  let at = long(end + 16);
  return Array.from({ length: short(end + 10) }, () => {
    if (long(at) !== ENTRY) throw new RangeError("no entry");
    const [method, check, packed, size, head] = [short(at + 10), long(at + 16), long(at + 20), long(at + 24), long(at + 42)];
    const name = new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + short(at + 28)));
    const start = head + 30 + short(head + 26) + short(head + 28);
    const data = bytes.subarray(start, start + packed);
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    return { name, size, read: async () => checked(method === DEFLATED ? await inflate(data, size) : data, check) };
  });
}

/** It stops at the size that was promised, so that a small file cannot fill the memory. */
async function inflate(data, size) {
  const reader = new Blob([data]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const bytes = new Uint8Array(size);
  for (let at = 0, piece; (piece = (await reader.read()).value); at += piece.length) bytes.set(piece, at);
  return bytes;
}

function checked(bytes, wanted) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  if (~crc >>> 0 !== wanted) throw new RangeError("wrong check");
  return bytes;
}
