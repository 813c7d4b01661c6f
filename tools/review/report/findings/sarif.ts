import type { JsonObject } from '../../../lib/json/json.ts';
import { packageVersion } from '../../../lib/places/package-files.ts';
import type { Severity } from '../../model/events.ts';
import { furtherLinesOf } from '../../model/findings.ts';
import { type Review, roundsOf } from '../../model/review.ts';
import type { PriorFinding } from '../../reviewer/prior-findings.ts';
import { describeFinding, isStanding } from './standing.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const HELP = 'Fix it and answer it with "handoff review revision". It is closed once a reviewer verifies or waives it.';

/** A reviewer follows no list of rules, so each severity is one. */
const RULES: Readonly<Record<Severity, { readonly level: string; readonly name: string }>> = {
  blocker: { level: 'error', name: 'Blocking review finding' },
  major: { level: 'error', name: 'Major review finding' },
  minor: { level: 'warning', name: 'Minor review finding' },
  nit: { level: 'note', name: 'Review nit' },
};

/** The standing findings as a SARIF 2.1.0 log. Code scanning closes an alert that a later upload lacks. */
export function sarifOf(review: Review, findings: readonly PriorFinding[]): JsonObject {
  const rules = Object.entries(RULES).map(([severity, { level, name }]) => ({
    id: `review/${severity}`,
    shortDescription: { text: name },
    fullDescription: { text: `An independent reviewer raised this finding, with the severity "${severity}".` },
    help: { text: HELP },
    defaultConfiguration: { level },
  }));
  const run = {
    tool: { driver: { name: 'Handoff Kit', semanticVersion: packageVersion(), rules } },
    results: findings.filter(isStanding).map((finding) => resultOf(review, finding)),
    properties: { review: review.id, round: review.current.round, tree: review.current.tree },
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}

function resultOf(review: Review, finding: PriorFinding): JsonObject {
  const { id, severity, status, round, currentFile, currentLine } = finding;
  // Code scanning refuses a result that has no file and line.
  const file = currentFile ?? firstChangedFile(review);
  const scope = currentFile === null ? '\nThis is about the whole change, and not this file.' : '';
  const physicalLocation = {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
    region: {
      startLine: currentLine ?? 1,
      ...(currentLine && finding.endLine && { endLine: currentLine + furtherLinesOf(finding) }),
    },
  };
  return {
    ruleId: `review/${severity}`,
    level: RULES[severity].level,
    message: { text: escapeMessage(describeFinding(finding, review) + scope) },
    locations: [{ physicalLocation }],
    // The only fingerprint that code scanning reads. With the id, an alert follows its finding wherever the line moves.
    partialFingerprints: { primaryLocationLineHash: `${id}:1` },
    properties: { finding: id, status, round },
  };
}

function firstChangedFile(review: Review): string {
  const files = roundsOf(review).flatMap(({ changedFiles }) => changedFiles);
  return (files.find(({ status }) => status !== 'deleted') ?? files[0])?.path ?? '.';
}

/** In a message, brackets make a link and braces a placeholder. */
function escapeMessage(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}
