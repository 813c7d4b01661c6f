import type { Program, VerbEntry } from '../lib/cli/program.ts';
import type { PageWork } from './commands/page-verb.ts';

/** What only the page needs, and may wait for a lock, run a program or read a whole store. */
export const PAGE_VERBS = {
  'describe-review': pageEntry({
    summary: 'A review, with what each side may do next',
    readsOnly: true,
    loadWork: async () => (await import('./reviews/detail.ts')).describeReview,
  }),
  'read-changes': pageEntry({
    summary: "A review's diff as rows, with its findings in place",
    readsOnly: true,
    loadWork: async () => (await import('./reviews/changes.ts')).readChanges,
  }),
  'read-lines': pageEntry({
    summary: "More of a file's unchanged lines",
    readsOnly: true,
    loadWork: async () => (await import('./reviews/context-lines.ts')).readContextLines,
  }),
  'judge-round': pageEntry({
    summary: 'Have the automatic reviewer judge this one round',
    readsOnly: false,
    loadWork: async () => (await import('./reviews/judge-round.ts')).judgeRound,
  }),
  'choose-landing': pageEntry({
    summary: 'Where a visit begins',
    readsOnly: true,
    loadWork: async () => (await import('./landing.ts')).chooseLanding,
  }),
  'list-conversations': pageEntry({
    summary: 'Stored handoffs and uncaptured sessions in one list',
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/listing.ts')).listConversations,
  }),
  'find-conversations': pageEntry({
    summary: 'The sessions that some words fit, each with its best lines',
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/search.ts')).findConversations,
  }),
  'search-turns': pageEntry({
    summary: 'Matching turns, with their titles and links',
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/search.ts')).searchTurns,
  }),
  'describe-handoff': pageEntry({
    summary: 'A handoff or a session, with its chain',
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/detail.ts')).describeHandoff,
  }),
  'prove-handoff': pageEntry({
    summary: "A handoff's seal and gate",
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/detail.ts')).proveHandoff,
  }),
  'read-uncaptured-page': pageEntry({
    summary: 'A page of the turns that no handoff holds yet',
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/uncaptured.ts')).readUncapturedPage,
  }),
  'read-uncaptured-turn': pageEntry({
    summary: 'The whole of a turn that no handoff holds yet',
    readsOnly: true,
    loadWork: async () => (await import('./handoffs/uncaptured.ts')).readUncapturedTurn,
  }),
  'repair-handoff': pageEntry({
    summary: 'Make a damaged handoff readable again',
    readsOnly: false,
    loadWork: async () => (await import('./handoffs/repair.ts')).repair,
  }),
  'capture-handoff': pageEntry({
    summary: "Build a session's handoff, or bring it up to date",
    readsOnly: false,
    loadWork: async () => (await import('./continuation/create.ts')).capture,
  }),
  'prepare-draft': pageEntry({
    summary: 'Gather what a continuation would send',
    readsOnly: false,
    loadWork: async () => (await import('./continuation/create.ts')).prepareDraft,
  }),
  'create-session': pageEntry({
    summary: 'Write the session that a draft describes',
    readsOnly: false,
    loadWork: async () => (await import('./continuation/create.ts')).createSession,
  }),
  'save-settings': pageEntry({
    summary: 'Change several settings, or none',
    readsOnly: false,
    loadWork: async () => (await import('./settings.ts')).saveSettings,
  }),
};

export const PANEL: Program = {
  name: 'handoff-panel',
  script: 'panel',
  summary: 'Shows reviews, diffs and handoffs in the browser. Start it with: handoff panel [--port N] [--no-open]',
  defaultVerb: 'serve',
  verbs: {
    serve: {
      summary: 'Serve the page on loopback (the default)',
      readsOnly: false,
      load: () => import('./commands/serve.ts'),
    },
    ...PAGE_VERBS,
  },
};

interface PageEntry<Work> extends Pick<VerbEntry, 'summary' | 'readsOnly'> {
  loadWork(): Promise<Work>;
}

function pageEntry<Work extends PageWork>(entry: PageEntry<Work>): PageEntry<Work> & VerbEntry {
  return {
    ...entry,
    hidden: true,
    async load() {
      const { pageVerb } = await import('./commands/page-verb.ts');
      return { verb: pageVerb(entry.summary, await entry.loadWork()) };
    },
  };
}
