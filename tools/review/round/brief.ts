import { fitDiff } from '../../git/diff-text.ts';
import { cutMiddle, largestThatFits } from '../../lib/budget.ts';
import { codeBlock } from '../../lib/markdown.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { loadTemplate } from '../../lib/template.ts';
import type { Surroundings } from '../../lib/user-folders.ts';
import { asMessage } from '../model/wording.ts';
import { type BriefSources, proseSections } from './brief-sections.ts';

/** Of the room in the brief. What one part does not need goes to the next: the prose, the evidence, then the diff. */
const PROSE_SHARE = 0.45;
const EVIDENCE_SHARE = 0.25;
const MIN_EVIDENCE_CHARS = 600;
const NOTICE = "The developer's account of a change, for its reviewer.";

/** At most `maxHandoffChars`, redacted, with every cut counted where it was made. */
export function writeBrief(surroundings: Surroundings, sources: BriefSources): string {
  const { terms, round, diffs, evidence } = sources;
  const { maxHandoffChars, diffPerFileChars } = terms.settings;
  const template = loadTemplate('review-brief.md', surroundings);
  const since = `${round.from.slice(0, 12)}, ${sources.since}`;
  const facts = { id: terms.id, title: terms.title, round: String(round.round), tree: round.tree, since };
  const render = (parts: Record<string, string>): string =>
    asMessage(NOTICE, template({ ...facts, evidence: '', diff: '', ...parts }));

  const sections = Object.entries(proseSections(sources));
  const proseWithin = (chars: number): Record<string, string> =>
    Object.fromEntries(sections.map(([name, section]) => [name, section(chars)]));
  const frame = render(
    Object.fromEntries([...sections.map(([name]) => [name, '-']), ['evidence', '-'], ['diff', '-']]),
  ).length;
  const room = Math.max(0, maxHandoffChars - frame);
  const wholeDiff = fitDiff(diffs, { maxChars: room, perFileChars: diffPerFileChars }).text;
  const proseRoom = Math.max(room * PROSE_SHARE, room * (1 - EVIDENCE_SHARE) - wholeDiff.length);
  const prose = proseWithin(
    largestThatFits(room, (chars) => Object.values(proseWithin(chars)).join('').length <= proseRoom),
  );

  const left = room - Object.values(prose).join('').length;
  const evidenceRoom = Math.floor(
    Math.max(Math.min(left, room * EVIDENCE_SHARE), left - codeBlock(wholeDiff, 'diff').length),
  );
  const evidenceText =
    evidenceRoom < MIN_EVIDENCE_CHARS
      ? '[Cut for lack of room: "handoff-qa brief" prints it.]'
      : fenced(evidence, 'text', evidenceRoom);
  const diffWithin = (maxChars: number): string => fitDiff(diffs, { maxChars, perFileChars: diffPerFileChars }).text;
  const diff = fenced(diffWithin, 'diff', left - evidenceText.length);

  // This last cut only ever meets a user's own template that is longer than the limit, or repeats a part.
  return cutMiddle(redact(render({ ...prose, evidence: evidenceText, diff })), maxHandoffChars, 'characters').text;
}

/** The fence is as long as the text makes it, so a second try allows for the first one's. */
function fenced(textWithin: (chars: number) => string, language: string, limit: number): string {
  let block = codeBlock('', language);
  for (let room = limit - block.length; room > 0; room -= block.length - limit) {
    block = codeBlock(textWithin(room), language);
    if (block.length <= limit) return block;
  }
  return '[Cut for lack of room.]';
}
