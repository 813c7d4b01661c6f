import { fitDiff } from '../../git/diff-text.ts';
import { roleOf } from '../../git/file-role.ts';
import { shortId } from '../../git/short-id.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle, largestThatFits } from '../../lib/text/budget.ts';
import { codeBlock } from '../../lib/text/markdown.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { MIN_BRIEF_BYTES } from '../../qa/limits.ts';
import type { Submission } from '../model/events.ts';
import { asMessage } from '../model/wording.ts';
import { type BriefSources, proseSections, type Section } from './brief-sections.ts';

/** The shares of the brief that prose and evidence get even beside a long diff. They also get what it leaves unused. */
const PROSE_SHARE = 0.45;
const EVIDENCE_SHARE = 0.25;
/** Kept for saying that further parts follow. */
const CLOSING_CHARS = 160;
const NOTICE = "The developer's account of a change, for its reviewer.";
const NO_ROOM = '[Cut for lack of room.]';

type Texts = Record<string, string>;

interface Shares {
  readonly texts: Texts;
  /** The files whose diff is cut or left out. */
  readonly cutFiles: readonly string[];
  readonly isEvidenceWhole: boolean;
}

/** Each part is at most `maxHandoffChars`, and redacted. What the first cuts of the change is whole in the later ones. */
export function writeBrief(
  surroundings: Surroundings,
  sources: BriefSources,
): Pick<Submission, 'brief' | 'laterParts'> {
  const { id, title, settings } = sources.terms;
  const { round, tree, from } = sources.round;
  const template = loadTemplate('review-brief.md', surroundings);
  const facts = { id, title, round: String(round), tree, since: `${shortId(from)}, ${sources.since}` };
  const render = (texts: Texts): string => asMessage(NOTICE, template({ ...facts, ...texts }));

  const sections = proseSections(sources);
  const placeholders = [...Object.keys(sections), 'evidence', 'diff'].map((name) => [name, '-']);
  const room = Math.max(0, settings.maxHandoffChars - CLOSING_CHARS - render(Object.fromEntries(placeholders)).length);
  const { texts, cutFiles, isEvidenceWhole } = shareRoom(sources, sections, room);

  const commandFor = (part: number): string[] => [
    'handoff',
    'review',
    'brief',
    id,
    '--round',
    `${round}`,
    '--part',
    `${part}`,
  ];
  const isWhole = isEvidenceWhole && cutFiles.every((file) => roleOf(file) === 'generated');
  const maxBytes = Math.max(settings.maxHandoffChars, MIN_BRIEF_BYTES);
  const later = isWhole ? [] : sources.evidence.later({ maxBytes, diffsOf: new Set(cutFiles), commandFor });
  const closing = later.length > 0 ? nextPart(later.length + 1, commandLine(commandFor(2))) : '';
  // This last cut is for a user's own template that is longer than the limit, or repeats a value.
  const { text } = cutMiddle(redact(render(texts)), settings.maxHandoffChars - closing.length, 'characters');
  return { brief: text + closing, laterParts: later.length > 0 ? later : undefined };
}

function nextPart(parts: number, command: string): string {
  return `\n## Next part\nThis is part 1 of ${parts}. The others hold what is cut here; read them all. Run:\n\n    ${command}\n`;
}

function shareRoom({ terms, diffs, evidence }: BriefSources, sections: Record<string, Section>, room: number): Shares {
  const order = new Map([...evidence.ranks.keys()].map((file, index) => [file, index]));
  const ranked = [...diffs].sort((a, b) => (order.get(a.path) ?? 0) - (order.get(b.path) ?? 0));
  const limits = { perFileChars: terms.settings.diffPerFileChars, ranks: evidence.ranks };
  const diffWithin = (maxChars: number): ReturnType<typeof fitDiff> => fitDiff(ranked, { ...limits, maxChars });

  const diffNeeds = codeBlock(diffWithin(room).text, 'diff').length;
  const prose = fitProse(sections, Math.max(room * PROSE_SHARE, room * (1 - EVIDENCE_SHARE) - diffNeeds));
  const left = room - lengthOf(prose);
  const evidenceRoom = Math.floor(Math.max(Math.min(left, room * EVIDENCE_SHARE), left - diffNeeds));
  const found = fenced(evidence.beside, 'text', evidenceRoom, MIN_BRIEF_BYTES);
  const diff = fenced(diffWithin, 'diff', left - (found?.block ?? NO_ROOM).length, 1);
  const cut = diff?.files.filter(({ shown }) => shown === 'cut' || shown === 'omitted') ?? diffs;
  return {
    texts: { ...prose, evidence: found?.block ?? NO_ROOM, diff: diff?.block ?? NO_ROOM },
    cutFiles: cut.map(({ path }) => path),
    isEvidenceWhole: found?.isWhole ?? false,
  };
}

/** All sections get the same allowance, the largest at which they fit together, so only the long ones are cut. */
function fitProse(sections: Record<string, Section>, room: number): Texts {
  const within = (chars: number): Texts =>
    Object.fromEntries(Object.entries(sections).map(([name, section]) => [name, section(chars)]));
  return within(largestThatFits(Math.floor(room), (chars) => lengthOf(within(chars)) <= room));
}

/**
 * Fits a text into a code block. Backticks in the text lengthen the fence, so it is fitted again until the block fits.
 */
function fenced<Fitted extends { readonly text: string }>(
  within: (chars: number) => Fitted,
  language: string,
  limit: number,
  leastRoom: number,
): (Fitted & { readonly block: string }) | undefined {
  for (let room = limit - codeBlock('', language).length; room >= leastRoom; ) {
    const fitted = within(room);
    const block = codeBlock(fitted.text, language);
    if (block.length <= limit) return { ...fitted, block };
    room -= block.length - limit;
  }
  return undefined;
}

function lengthOf(texts: Texts): number {
  return Object.values(texts).join('').length;
}
