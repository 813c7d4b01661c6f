import { asArray, asObject } from '../../lib/json/json.ts';
import { QA } from '../../qa/verbs.ts';
import { nextPartHint } from './next-part.ts';
import type { Tool } from './tool.ts';

export const EVIDENCE_TOOL: Tool = {
  name: 'review_evidence',
  title: 'Gather evidence for a review',
  description:
    "Gives what you need to review a git change yourself: the diff with line numbers, the callers of what changed, the assertions that test it, removed guards, and what is unknown. It runs no code, so tests count as not run. A large change comes in parts: read them all, or call the review incomplete. Do not gather the same lines again. It needs the user's recorded consent, since excerpts of the source enter your context; without that, ask the user or review as you otherwise would.",
  program: QA,
  verb: 'brief',
  options: {
    base: 'Compare from the merge base with this ref (default: the default branch)',
    head: 'Compare up to this ref (default: HEAD)',
    'include-working-tree': true,
    'max-bytes': true,
    part: true,
  },
  fields: {
    paths: { type: 'array', items: { type: 'string' }, description: 'Only the changed files at or under these paths' },
  },
  readsRepository: true,
  // The folder is given as `.`, or the verb could take a single path for the folder.
  plan: ({ input }) => ({
    options: { 'require-consent': true },
    ...(input.paths !== undefined && { positionals: ['.'], rest: asArray(input.paths).map(String) }),
  }),
  finish({ text, json, input }) {
    const { part, parts } = asObject(json);
    const next = nextPartHint('review_evidence', input, part, parts);
    return !next && (text.includes('--include-working-tree') || /handoff[- ]qa report/.test(text))
      ? `${text}\n[For a command or flag above, call review_evidence again, with includeWorkingTree, paths or a larger maxBytes.]`
      : text + next;
  },
};
