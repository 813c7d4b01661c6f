// The app and the editor send one message: sections of their own, the comments that the user attached, and the request.

import { asObjects, asString, tryParseJson } from '../../lib/json/json.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { tagContent } from '../reading/tagged-blocks.ts';

const REQUEST_HEADING = /^## My request( for Codex)?:[ \t]*(?:\r?\n|$)/m;
const OPENINGS = [
  '# Context from my IDE setup:',
  '# Files mentioned by the user:',
  '# Files pasted by the user:',
  '# Applications mentioned by the user:',
  '# Worktree instructions:',
  '# Response annotations:',
  '# Diff comments:',
  '# Browser comments:',
  '# Selected text:',
  '# Failing PR checks:',
  '# In app browser',
  '<in-app-browser-context',
  '<page-comment-context',
];
const COMMENT_HEADING = /^## (?:User Comment|Comment|Requested annotation) \d+\r?\n/m;
/** A heading such as `# Selected text:`, or the app's own tag. A comment may have other headings. */
const NEXT_SECTION = /^(?:# [A-Z].{0,60}:\r?$|<\/?[a-z-]+-context[ >])/m;
const SCREENSHOT_CAPTION = /^The next image (?:shows|is untrusted|was attached) .{0,200}? Comment \d+\..*\n?/gm;
const MAX_QUOTED_LENGTH = 300;

export interface Envelope {
  /** Each comment with what it is about, and then the request. */
  readonly typed: string;
  readonly preamble: string;
}

export function openEnvelope(text: string): Envelope | undefined {
  const heading = REQUEST_HEADING.exec(text);
  if (!heading) return undefined;
  const preamble = text.slice(0, heading.index).trim();
  const namesCodex = heading[1] !== undefined && /^(?:[#<]|$)/.test(preamble);
  if (!namesCodex && !OPENINGS.some((opening) => preamble.startsWith(opening))) return undefined;
  const request = text.slice(heading.index + heading[0].length).replace(SCREENSHOT_CAPTION, '');
  const typed = [...annotationsIn(preamble), ...commentsIn(preamble), request.trimEnd()];
  return { typed: typed.filter(Boolean).join('\n\n'), preamble };
}

function annotationsIn(preamble: string): string[] {
  const annotations = asObjects(tryParseJson(tagContent(preamble, 'response-annotations') ?? ''));
  return annotations.map(({ text, annotation }) => {
    const quoted = `"${ellipsize(asString(text) ?? '', MAX_QUOTED_LENGTH)}"`;
    return asString(annotation) ? `On ${quoted}: ${annotation}` : `On ${quoted}:`;
  });
}

function commentsIn(preamble: string): string[] {
  const [, ...blocks] = preamble.split(COMMENT_HEADING);
  return blocks.flatMap((block) => {
    const label = /^Comment:\r?\n/m.exec(block);
    if (!label) return [];
    const field = (name: string): string | undefined =>
      new RegExp(`^${name}: (.+)`, 'm').exec(block.slice(0, label.index))?.[1];
    const file = field('File');
    const isSourceFile = file !== undefined && !file.startsWith('browser:');
    const place = isSourceFile
      ? [file, field('Lines')]
      : [field('Target') ?? field('Page URL') ?? field('Pull request discussion')];
    const [comment = ''] = block.slice(label.index + label[0].length).split(NEXT_SECTION, 1);
    const about = place.filter(Boolean).join(':');
    return about ? `On ${about}: ${comment.trim()}` : comment.trim();
  });
}
