import { fitDiff } from '../../git/diff-text.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle, largestThatFits } from '../../lib/text/budget.ts';
import { codeBlock } from '../../lib/text/markdown.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { asMessage, shortId } from '../model/wording.ts';
import { type BriefSources, proseSections, type Section } from './brief-sections.ts';

/** What each may take even from a diff that could fill the brief. Each also gets whatever the diff does not need. */
const PROSE_SHARE = 0.45;
const EVIDENCE_SHARE = 0.25;
const MIN_EVIDENCE_CHARS = 600;
const NOTICE = "The developer's account of a change, for its reviewer.";

type Parts = Record<string, string>;

/** At most `maxHandoffChars`, redacted, with every cut counted where it was made. */
export function writeBrief(surroundings: Surroundings, sources: BriefSources): string {
  const { id, title, settings } = sources.terms;
  const { round, tree, from } = sources.round;
  const template = loadTemplate('review-brief.md', surroundings);
  const facts = { id, title, round: String(round), tree, since: `${shortId(from)}, ${sources.since}` };
  const render = (parts: Parts): string => asMessage(NOTICE, template({ ...facts, ...parts }));

  const sections = proseSections(sources);
  const placeholders = [...Object.keys(sections), 'evidence', 'diff'].map((name) => [name, '-']);
  const room = Math.max(0, settings.maxHandoffChars - render(Object.fromEntries(placeholders)).length);
  const brief = redact(render(shareRoom(sources, sections, room)));
  // This last cut is for a user's own template that is longer than the limit, or repeats a part.
  return cutMiddle(brief, settings.maxHandoffChars, 'characters').text;
}

function shareRoom({ terms, diffs, evidence }: BriefSources, sections: Record<string, Section>, room: number): Parts {
  const diffWithin = (maxChars: number): string =>
    fitDiff(diffs, { maxChars, perFileChars: terms.settings.diffPerFileChars }).text;
  const diffNeeds = codeBlock(diffWithin(room), 'diff').length;
  const prose = fitProse(sections, Math.max(room * PROSE_SHARE, room * (1 - EVIDENCE_SHARE) - diffNeeds));
  const left = room - lengthOf(prose);
  const evidenceRoom = Math.floor(Math.max(Math.min(left, room * EVIDENCE_SHARE), left - diffNeeds));
  const evidenceText =
    evidenceRoom < MIN_EVIDENCE_CHARS
      ? '[Cut for lack of room: "handoff qa brief" prints it.]'
      : fenced(evidence, 'text', evidenceRoom);
  return { ...prose, evidence: evidenceText, diff: fenced(diffWithin, 'diff', left - evidenceText.length) };
}

/** All sections get the same allowance, the largest at which they fit together, so only the long ones are cut. */
function fitProse(sections: Record<string, Section>, room: number): Parts {
  const within = (chars: number): Parts =>
    Object.fromEntries(Object.entries(sections).map(([name, section]) => [name, section(chars)]));
  return within(largestThatFits(Math.floor(room), (chars) => lengthOf(within(chars)) <= room));
}

/** The fence is as long as the text makes it, so a second try allows for the first one's. */
function fenced(textWithin: Section, language: string, limit: number): string {
  let block = codeBlock('', language);
  for (let room = limit - block.length; room > 0; room -= block.length - limit) {
    block = codeBlock(textWithin(room), language);
    if (block.length <= limit) return block;
  }
  return '[Cut for lack of room.]';
}

function lengthOf(parts: Parts): number {
  return Object.values(parts).join('').length;
}
