import type { Program } from '../lib/cli/program.ts';

export const INSTALL: Program = {
  name: 'handoff-kit',
  script: 'install',
  summary: 'Installs the skill, and the hooks if you want them, into your coding agents. With no verb it installs.',
  defaultVerb: 'install',
  exitCodes: { invalid_input: 1, not_found: 1, wrong_state: 1 },
  verbs: {
    install: { summary: 'Install the skill', readsOnly: false, load: () => import('./commands/install.ts') },
    update: {
      summary: 'Bring it to this version, keeping your edits',
      readsOnly: false,
      load: () => import('./commands/update.ts'),
    },
    remove: {
      summary: 'Take away what was installed',
      suggestedFor: 'uninstall',
      readsOnly: false,
      load: () => import('./commands/remove.ts'),
    },
    verify: {
      summary: 'Check each file, and run the copy',
      readsOnly: false,
      load: () => import('./commands/verify.ts'),
    },
    doctor: {
      summary: 'Check installs, hooks and this machine',
      readsOnly: false,
      load: () => import('./commands/doctor.ts'),
    },
    hook: { summary: 'What the installed hooks run', readsOnly: false, load: () => import('./commands/hook.ts') },
  },
};
