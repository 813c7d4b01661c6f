import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isNotWritable, KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder, PRIVATE_FILE, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { folderName } from '../../lib/files/folder-name.ts';
import { type Home, makeStoreFolder } from '../../lib/handoff-root.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { sizeOf } from '../../lib/text/budget.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { briefCommand } from '../brief/command.ts';
import { renderBrief } from '../brief/render.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { RefRange } from '../evidence/gather.ts';
import { ARCHIVE_BYTES } from '../limits.ts';
import { archiveDocument, fullDocument } from './documents.ts';
import { buildEnvelope, type Envelope, envelopeLine } from './envelope.ts';
import { buildGraph } from './graph.ts';
import { summarize } from './summary.ts';
import { textViewRecords } from './text-view.ts';

/** `report.md` is a brief with this much room. */
const REPORT_BYTES = 200_000;

export const EVIDENCE_FOLDER = 'evidence';

export const FILE_NAMES = {
  report: 'report.md',
  summary: 'summary.json',
  full: 'full.json',
  archive: 'review-evidence.json',
  review: 'review-evidence.txt',
  handoff: 'handoff.json',
} as const;

export interface SaveOptions {
  /** What the evidence was gathered for, so that `check` can ask again. */
  readonly request: RefRange;
  /** Without it, a folder in the store. */
  readonly folder?: string;
  /** Also writes the envelope, within `maxBytes` if that is lower than its own bound. */
  readonly handoff?: { readonly maxBytes?: number };
}

export interface SavedReport {
  readonly files: Readonly<Record<string, string>>;
  readonly envelope?: Envelope;
  /** The store refused writes, so the report is under the temp folder. */
  readonly isTemporary: boolean;
}

/** Returns only once every file is whole on disk. */
export function saveReport(home: Home, evidence: Evidence, options: SaveOptions): SavedReport {
  const write = prepare(evidence, options);
  if (options.folder !== undefined) return { ...write(makeOutputFolder(options.folder)), isTemporary: false };
  try {
    return { ...write(makeStoreFolder(home, ...storePlace(evidence, options))), isTemporary: false };
  } catch (error) {
    if (!isNotWritable(error)) throw error;
    return { ...write(fs.mkdtempSync(path.join(home.env.TMPDIR || tmpdir(), 'handoff-qa-'))), isTemporary: true };
  }
}

function prepare(
  evidence: Evidence,
  { request, handoff }: SaveOptions,
): (folder: string) => Omit<SavedReport, 'isTemporary'> {
  const graph = buildGraph(evidence);
  const summary = summarize(evidence, graph);
  const records = textViewRecords(evidence, graph);
  const text = Buffer.from(records.join(''));
  const archive = asLine(archiveDocument(evidence, graph));
  if (Math.max(sizeOf(archive), text.length) > ARCHIVE_BYTES) {
    const limit = `${withCommas(ARCHIVE_BYTES)} bytes (evidence-archive-limit)`;
    throw new KitError('io', `The evidence is over the archive's limit of ${limit}. Review a smaller range.`);
  }
  const commandFor = briefCommand({ ...request, maxBytes: REPORT_BYTES });
  const [report] = renderBrief(evidence, { maxBytes: REPORT_BYTES, archive: FILE_NAMES.review, commandFor });
  const full = asLine(fullDocument(evidence, request, graph, summary));
  return (folder) => {
    const place = (name: keyof typeof FILE_NAMES): string => path.join(folder, FILE_NAMES[name]);
    const files = { report: place('report'), summary: place('summary'), full: place('full') };
    const review = { file: place('review'), sha256: sha256(text), bytes: text.length };
    const envelope =
      handoff && buildEnvelope({ evidence, graph, summary, records, files, review, maxBytes: handoff.maxBytes });
    // An earlier envelope must not outlive the files that it vouches for; and the new one comes last.
    fs.rmSync(place('handoff'), { force: true });
    writeFileAtomic(files.report, report);
    writeFileAtomic(files.summary, asLine(envelope?.summary ?? summary));
    writeFileAtomic(place('archive'), archive);
    writeFileAtomic(review.file, text);
    writeFileAtomic(files.full, full);
    if (envelope) writeFileAtomic(place('handoff'), envelopeLine(envelope));
    return { files: { ...files, archive: place('archive'), review: review.file }, envelope };
  };
}

/** The same evidence goes to the same folder, so that asking again does not fill the store. */
function storePlace({ workspace, range, gaps }: Evidence, options: SaveOptions): string[] {
  const digest = sha256(JSON.stringify([workspace, range, gaps, options]));
  return [EVIDENCE_FOLDER, folderName(path.basename(workspace)), digest.slice(0, 16)];
}

/** A folder that we make inside a repository stays out of its next working-tree review. */
function makeOutputFolder(folder: string): string {
  if (makePrivateFolder(folder)) fs.writeFileSync(path.join(folder, '.gitignore'), '*\n', { mode: PRIVATE_FILE });
  return folder;
}

function asLine(value: unknown): string {
  return `${printableJson(value)}\n`;
}
