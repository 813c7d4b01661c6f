// The 512-byte header of a tar entry, as POSIX ustar lays it out.

export const BLOCK_BYTES = 512;

/** Each field's offset and length. */
const FIELDS = {
  name: [0, 100],
  mode: [100, 8],
  uid: [108, 8],
  gid: [116, 8],
  size: [124, 12],
  mtime: [136, 12],
  checksum: [148, 8],
  type: [156, 1],
  magic: [257, 8],
  prefix: [345, 155],
} as const;
const USTAR = 'ustar\u000000';
const SPACE = 0x20;
const KINDS: Readonly<Record<string, Header['kind']>> = { '': 'file', 0: 'file', 5: 'folder', x: 'notes', g: 'notes' };

type Field = keyof typeof FIELDS;

export interface Header {
  readonly name: string;
  readonly size: number;
  /** `notes` are the times and owners that some programs add. `other` is a link, a device or the like. */
  readonly kind: 'file' | 'folder' | 'notes' | 'other';
}

/** Of a file that only its owner may read. The name has at most 100 bytes. */
export function encodeHeader(name: string, size: number, time: Date): Buffer {
  const block = Buffer.alloc(BLOCK_BYTES);
  const write = (field: Field, text: string): number => block.write(text, FIELDS[field][0], FIELDS[field][1]);
  const writeNumber = (field: Field, value: number): number =>
    write(field, value.toString(8).padStart(FIELDS[field][1] - 1, '0'));
  write('name', name);
  write('type', '0');
  write('magic', USTAR);
  writeNumber('mode', 0o600);
  writeNumber('uid', 0);
  writeNumber('gid', 0);
  writeNumber('size', size);
  writeNumber('mtime', Math.floor(time.getTime() / 1000));
  writeNumber('checksum', checksumOf(block));
  return block;
}

/** `undefined` where the block is no header. */
export function decodeHeader(block: Buffer): Header | undefined {
  const bytesOf = (field: Field): Buffer => block.subarray(FIELDS[field][0], FIELDS[field][0] + FIELDS[field][1]);
  const read = (field: Field): string => bytesOf(field).toString().split('\0')[0] ?? '';
  const readNumber = (field: Field): number =>
    /^ *[0-7]+ *$/.test(read(field)) ? Number.parseInt(read(field), 8) : -1;
  const size = readNumber('size');
  if (size < 0 || readNumber('checksum') !== checksumOf(block)) return undefined;
  // GNU tar has other fields in the place of the prefix.
  const prefix = bytesOf('magic').toString() === USTAR ? read('prefix') : '';
  return { name: `${prefix && `${prefix}/`}${read('name')}`, size, kind: KINDS[read('type')] ?? 'other' };
}

/** An entry's content is filled up to whole blocks. */
export function paddingOf(size: number): number {
  return (BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES;
}

function checksumOf(block: Buffer): number {
  const [start, length] = FIELDS.checksum;
  return block.reduce((sum, byte, index) => sum + (index >= start && index < start + length ? SPACE : byte), 0);
}
