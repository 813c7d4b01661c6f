import { type ByteSource, chunksOf, readRange } from '../lib/files/byte-source.ts';
import { decodeText } from '../lib/text/encoding.ts';
import { canonicalFormat } from './canonical.ts';
import { describeDamage, noDamage } from './damage.ts';
import type { TranscriptFormat } from './format.ts';
import { type Layout, recordsOf, startOfFile } from './records.ts';
import { isRoleMarker, roleMarkedFormat } from './role-marked.ts';

const OPENS_JSON = /^\s*(?:\{|\[\s*(?:\{|$))/;
/** What people give in place of a transcript, by the bytes that it opens with. */
const OTHER_FORMS: readonly (readonly [opening: string, advice: string])[] = [
  ['PK\x03\x04', 'It is a ZIP archive or an Office document: give the text that is in it.'],
  ['\xfd7zXZ', 'It is compressed with xz: pipe it in through "xz -dc".'],
  ['BZh', 'It is compressed with bzip2: pipe it in through "bzip2 -dc".'],
  [
    'SQLite format 3',
    'It is an SQLite database: "handoff sessions --all" lists the ids that "handoff build ID" takes.',
  ],
  ['%PDF-', 'It is a PDF: save its text instead.'],
];
const SAMPLE_BYTES = 64 << 10;
/** A harness's own records can pass for canonical ones, so this many are seen before settling for that. */
const RECORDS_BEFORE_CANONICAL = 20;

export interface Detected {
  readonly format: TranscriptFormat;
  readonly layout: Layout;
}

/** Tells the format from the content. `undefined` where nothing in the source is a turn of any format. */
export function detectFormat(source: ByteSource, formats: readonly TranscriptFormat[]): Detected | undefined {
  if (otherFormOf(source)) return undefined;
  const layout = detectLayout(source);
  if (layout === 'text') return { format: roleMarkedFormat, layout };
  for (const candidate of new Set<Layout>([layout, 'lines'])) {
    const format = recognise(source, candidate, formats);
    if (format) return { format, layout: candidate };
  }
  for (const { line } of recordsOf(chunksOf(source), 'text', startOfFile(noDamage()))) {
    if (isRoleMarker(String(line))) return { format: roleMarkedFormat, layout: 'text' };
  }
  return undefined;
}

function otherFormOf(source: ByteSource): string | undefined {
  const start = readRange(source, 0, 16).toString('latin1');
  return OTHER_FORMS.find(([opening]) => start.startsWith(opening))?.[1];
}

/** By what comes first: a role marker or JSON. Any other lines above are a title. */
function detectLayout(source: ByteSource): Layout {
  const lines = decodeText(readRange(source, 0, SAMPLE_BYTES)).split(/[\r\n]+/);
  const [opening = '', next = ''] = lines.filter((line) => isRoleMarker(line) || OPENS_JSON.test(line));
  // A line such as `User: all` above JSON may be a title, or a prompt that quotes JSON. Only the file's name can tell
  // which.
  const isTitle = isRoleMarker(opening) && OPENS_JSON.test(next) && /\.(?:jsonl?|ndjson)$/i.test(source.name);
  const first = (isTitle ? next : opening).trim();
  if (isRoleMarker(first)) return 'text';
  return first.startsWith('[') || first === '{' ? 'document' : 'lines';
}

function recognise(
  source: ByteSource,
  layout: Layout,
  formats: readonly TranscriptFormat[],
): TranscriptFormat | undefined {
  let canonicalRecords = 0;
  for (const record of recordsOf(chunksOf(source), layout, startOfFile(noDamage()))) {
    const format = formats.find((candidate) => candidate.recognises(record));
    if (format) return format;
    if (canonicalFormat.recognises(record) && ++canonicalRecords === RECORDS_BEFORE_CANONICAL) break;
  }
  return canonicalRecords > 0 ? canonicalFormat : undefined;
}

/** What is wrong with a source in which nothing could be detected. */
export function faultsOf(source: ByteSource): string[] {
  const form = otherFormOf(source);
  if (form) return [form];
  const cursor = startOfFile(noDamage());
  const records = recordsOf(chunksOf(source), detectLayout(source), cursor);
  while (!records.next().done);
  return describeDamage(cursor);
}
