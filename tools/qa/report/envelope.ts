// The one line that `report --handoff` prints, and how it gives way under pressure.

import { KitError } from '../../lib/errors/errors.ts';
import { largestThatFits, sizeOf } from '../../lib/text/budget.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { type Evidence, type Location, placesOf } from '../evidence/evidence.ts';
import {
  ENVELOPE_PATHS,
  EVIDENCE_BYTES,
  EXCERPT,
  GRAPH_PATHS,
  INLINE_INPUT_BYTES,
  INLINE_RESPONSE_BYTES,
  RESPONSE_BYTES,
} from '../limits.ts';
import { sourceDigest } from './documents.ts';
import { type Excerpt, withoutOptionalLines } from './excerpt.ts';
import { expandTables, factorRecords } from './factoring.ts';
import { type Graph, testsFirst } from './graph.ts';
import { PathWriter } from './path-json.ts';
import { compactSummary, EXECUTION, type Summary } from './summary.ts';

/** The least that a gap takes, which bounds how many are worth trying to fit. */
const MIN_GAP_BYTES = 60;

export interface Receipt {
  readonly file: string;
  readonly sha256: string;
  readonly bytes: number;
}

export interface EnvelopeInput {
  readonly evidence: Evidence;
  readonly graph: Graph;
  readonly summary: Summary;
  /** Of the archive's text view. */
  readonly records: readonly string[];
  readonly files: { readonly report: string; readonly summary: string; readonly full: string };
  readonly review: Receipt;
  readonly maxBytes: number | undefined;
}

export interface Envelope {
  readonly summary: Summary;
  readonly reviewEvidence: object;
  readonly [field: string]: unknown;
}

/** How much of each thing is kept. */
interface Plan {
  readonly responseBytes: number;
  readonly summaryDetail: boolean;
  readonly optionalLines: boolean;
  readonly hashes: boolean;
  readonly gaps: number;
  readonly paths: number;
  readonly inlineReview?: object;
}

export function buildEnvelope(input: EnvelopeInput): Envelope {
  const envelope = (input.graph.paths.length > ENVELOPE_PATHS && fitInline(input)) || fitPaths(input);
  if (envelope) return envelope;
  const limit = withCommas(boundOf(input, RESPONSE_BYTES));
  throw new KitError('usage', `The envelope does not fit in ${limit} bytes even with no evidence. Raise --max-bytes.`);
}

export function envelopeLine(envelope: Envelope): string {
  return `${printableJson(envelope)}\n`;
}

function fitPaths(input: EnvelopeInput): Envelope | undefined {
  const { gaps, paths } = input.graph;
  const whole: Plan = {
    responseBytes: boundOf(input, RESPONSE_BYTES),
    summaryDetail: true,
    optionalLines: true,
    hashes: true,
    gaps: Math.min(gaps.length, Math.ceil(EVIDENCE_BYTES / MIN_GAP_BYTES)),
    paths: Math.min(paths.length, ENVELOPE_PATHS),
  };
  const attempt = (plan: Plan): Envelope | undefined => ifItFits(input, plan);
  const lean = { ...whole, summaryDetail: false, optionalLines: false, hashes: false };
  const unharmed = attempt(whole) ?? attempt({ ...whole, summaryDetail: false }) ?? attempt({ ...lean, hashes: true });
  if (unharmed) return unharmed;
  const topGap = { ...lean, gaps: Math.min(1, gaps.length) };
  if (attempt(topGap)) {
    return attempt({
      ...lean,
      gaps: largestThatFits(lean.gaps, (count) => Boolean(attempt({ ...lean, gaps: count }))),
    });
  }
  return attempt({
    ...topGap,
    paths: largestThatFits(lean.paths, (count) => Boolean(attempt({ ...topGap, paths: count }))),
  });
}

function fitInline(input: EnvelopeInput): Envelope | undefined {
  const { records, review, graph } = input;
  if (review.bytes > INLINE_INPUT_BYTES) return undefined;
  const responseBytes = boundOf(input, INLINE_RESPONSE_BYTES);
  const inlineReview = { recordCount: records.length, tables: factorRecords(records) };
  const isWorthIt = sizeOf(printableJson(inlineReview)) < Math.min(review.bytes, responseBytes);
  if (!isWorthIt || expandTables(inlineReview.tables) !== records.join('')) return undefined;
  const gaps = Math.min(1, graph.gaps.length);
  const plan = { responseBytes, optionalLines: false, hashes: false, gaps, paths: 0, inlineReview };
  return ifItFits(input, { ...plan, summaryDetail: true }) ?? ifItFits(input, { ...plan, summaryDetail: false });
}

function ifItFits(input: EnvelopeInput, plan: Plan): Envelope | undefined {
  const envelope = assemble(input, plan);
  const fits =
    sizeOf(printableJson(envelope.reviewEvidence)) <= EVIDENCE_BYTES &&
    sizeOf(envelopeLine(envelope)) <= plan.responseBytes;
  return fits ? envelope : undefined;
}

function assemble({ evidence, graph, summary, files, review }: EnvelopeInput, plan: Plan): Envelope {
  const paths = testsFirst(graph.paths.slice(0, plan.paths));
  const omittedPathCount = graph.paths.length - plan.paths;
  const omittedGapCount = graph.gaps.length - plan.gaps;
  const lacksLines = paths.flatMap(placesOf).some((place) => graph.excerpts.of(place).shortfalls.length > 0);
  return {
    schema: { name: 'handoff-kit.qa.handoff', version: 1 },
    analysis: { status: 'report-written' },
    execution: EXECUTION,
    usage: { modelCalls: 0, callerTokens: 'not-measured' },
    summary: plan.summaryDetail ? summary : compactSummary(summary),
    reviewEvidence: {
      complete: false,
      paths: new PathWriter((location) => excerptFor(graph, location, plan)).write(paths, '/reviewEvidence/paths'),
      gaps: graph.gaps.slice(0, plan.gaps),
      pathCount: graph.paths.length,
      omittedPathCount,
      discardedPaths: graph.discardedPaths,
      gapCount: graph.gaps.length,
      omittedGapCount,
      sourceDigest: plan.hashes ? undefined : sourceDigest(evidence),
      limits: {
        responseBytes: plan.responseBytes,
        evidenceBytes: EVIDENCE_BYTES,
        paths: ENVELOPE_PATHS,
        excerptLines: EXCERPT.lines,
        excerptBytes: EXCERPT.bytes,
      },
    },
    inlineReview: plan.inlineReview,
    files,
    recovery: {
      paths: '/reviewEvidence/paths',
      overflowPaths: graph.paths.length > GRAPH_PATHS ? '/reviewEvidence/overflowPaths' : undefined,
      gaps: '/reviewEvidence/gaps',
      summary: plan.summaryDetail ? undefined : '/summary',
      sourceHashes: plan.hashes ? undefined : '/repositoryIndex/files',
    },
    evidenceArchive: { required: !plan.inlineReview && (omittedPathCount + omittedGapCount > 0 || lacksLines), review },
  };
}

function excerptFor({ excerpts }: Graph, location: Location, { optionalLines, hashes }: Plan): Excerpt {
  const { excerpt } = excerpts.of(location);
  const kept = optionalLines ? excerpt : withoutOptionalLines(excerpt);
  return hashes ? kept : { ...kept, sourceHash: undefined };
}

function boundOf({ maxBytes = Infinity }: EnvelopeInput, usual: number): number {
  return Math.min(maxBytes, usual);
}
