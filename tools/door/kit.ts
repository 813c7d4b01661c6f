import { HANDOFF } from '../handoff/verbs.ts';
import type { Program } from '../lib/cli/program.ts';
import { MCP } from '../mcp/verbs.ts';

const loadInstaller = async (): Promise<Program> => (await import('../install/verbs.ts')).INSTALL;

/** The `handoff` executable: its own verbs, and the door to the kit's other programs. */
export const KIT: Program = {
  ...HANDOFF,
  summary: 'Hands work from one coding agent to the next, with proof.',
  verbs: {
    ...HANDOFF.verbs,
    ...MCP.verbs,
    sync: {
      summary: 'Exchange handoffs and reviews through a git repository',
      readsOnly: false,
      load: () => import('../sync/verb.ts'),
    },
    prune: {
      summary: 'Free the room that old evidence, prompts, snapshots and log records take',
      readsOnly: false,
      load: () => import('./prune/verb.ts'),
    },
    completion: {
      summary: 'Print tab completion for bash, zsh or fish',
      readsOnly: true,
      load: async () => ({ verb: (await import('./completion/verb.ts')).completionVerb(KIT) }),
    },
  },
  subcommands: {
    qa: {
      summary: 'Gather the evidence: what changed, who calls it, what tests it',
      load: async () => (await import('../qa/verbs.ts')).QA,
    },
    review: {
      summary: 'Carry a change to an independent reviewer and back',
      load: async () => (await import('../review/verbs.ts')).REVIEW,
    },
    panel: {
      summary: 'See reviews, diffs and handoffs in the browser',
      load: async () => (await import('../panel/verbs.ts')).PANEL,
    },
    runtime: {
      summary: 'Decide what may run, and run jobs that survive a crash',
      load: async () => (await import('../runtime/verbs.ts')).RUNTIME,
    },
    capabilities: {
      summary: 'Find out what this machine can do',
      load: async () => (await import('../capabilities/verbs.ts')).CAPABILITIES,
    },
    install: { summary: 'Give the skill to your coding agents, or take it away', load: loadInstaller },
    doctor: { summary: 'Check installs, hooks and this machine', isVerb: true, load: loadInstaller },
  },
  groups: {
    'Carry a conversation on': ['continue', 'relay', 'sessions', 'find', 'build', 'capture', 'read'],
    'Read and keep handoffs': ['list', 'show', 'search', 'rename', 'retitle', 'repair', 'remove'],
    'Share with another machine or person': ['export', 'import', 'sync'],
    'Prove the work': ['verify', 'gate', 'result'],
    'Review a change': ['qa', 'review', 'panel'],
    'Run commands with care': ['runtime', 'capabilities'],
    'Set up': ['install', 'doctor', 'config', 'prune', 'mcp', 'completion'],
  },
};
