/** MessagePack, for the types that the protocol uses: nil, booleans, numbers, strings, arrays and maps. */

/** @param {unknown} message */
export function encode(message) {
  /** @type {number[]} */
  const bytes = [];
  /** @param {number} tag @param {number} size @param {number} value */
  const head = (tag, size, value) => {
    bytes.push(tag);
    while (size--) bytes.push(Number((BigInt(value) >> BigInt(8 * size)) & 255n));
  };
  /** @param {unknown} value */
  const write = (value) => {
    if (value == null) bytes.push(0xc0);
    else if (typeof value === "boolean") bytes.push(value ? 0xc3 : 0xc2);
    else if (typeof value === "number") {
      // Clients send whole numbers only; BigInt throws on any other.
      if (value >= 0 && value < 128) bytes.push(Number(BigInt(value)));
      else if (value >= 0 && value < 65536) head(0xcd, 2, value);
      else head(0xd3, 8, value);
    } else if (typeof value === "string") {
      const text = new TextEncoder().encode(value);
      if (text.length < 32) bytes.push(0xa0 + text.length);
      else head(0xdb, 4, text.length);
      for (const byte of text) bytes.push(byte);
    } else {
      const list = Array.isArray(value);
      const items = list ? value : Object.entries(value).filter(([, field]) => field !== undefined);
      if (items.length < 16) bytes.push((list ? 0x90 : 0x80) + items.length);
      else head(list ? 0xdd : 0xdf, 4, items.length);
      (list ? items : items.flat()).forEach(write);
    }
  };
  write(message);
  return new Uint8Array(bytes);
}

/** Throws on a frame that is cut short, runs on, or holds another type. @param {Uint8Array} bytes */
export function decode(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  let at = 0;
  /** Step over `size` bytes and return where they start. @param {number} size */
  const take = (size) => {
    at += size;
    if (at > bytes.length) throw new RangeError("msgpack: cut short");
    return at - size;
  };
  /** @param {number} size */
  const whole = (size, signed = false) => {
    let value = signed ? view.getInt8(take(1)) : bytes[take(1)];
    while (--size) value = value * 256 + bytes[take(1)];
    return value;
  };
  /** @param {number} size */
  const text = (size) => utf8.decode(bytes.subarray(take(size), at));
  /** @template T @param {number} size @param {() => T} item */
  const list = (size, item) => {
    const items = [];
    while (size--) items.push(item());
    return items;
  };
  /** @param {number} size */
  const map = (size) => Object.fromEntries(list(size, () => [read(), read()]));
  /** @returns {unknown} */
  const read = () => {
    const tag = whole(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return map(tag & 15);
    if (tag < 0xa0) return list(tag & 15, read);
    if (tag < 0xc0) return text(tag & 31);
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca) return view.getFloat32(take(4));
    if (tag === 0xcb) return view.getFloat64(take(8));
    // In two halves, a number above 2 ** 53 is rounded only once.
    if (tag === 0xcf || tag === 0xd3) return whole(4, tag === 0xd3) * 2 ** 32 + whole(4);
    if (tag >= 0xcc && tag <= 0xd3) return whole(1 << (tag & 3), tag >= 0xd0);
    if (tag >= 0xe0) return tag - 256;
    if (tag >= 0xde) return map(whole(2 << (tag & 1)));
    if (tag >= 0xdc) return list(whole(2 << (tag & 1)), read);
    if (tag >= 0xd9) return text(whole(1 << (tag - 0xd9)));
    throw new RangeError(`msgpack: type ${tag}`);
  };
  const message = read();
  if (at < bytes.length) throw new RangeError("msgpack: bytes left over");
  return message;
}
