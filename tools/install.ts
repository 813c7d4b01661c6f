#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff-kit',
  summary: 'Installs the skill, and the hooks if you want them, into your coding agents. With no verb it installs.',
  defaultVerb: 'install',
  exitCodes: { invalid_input: 1, not_found: 1, wrong_state: 1 },
  verbs: {
    install: { summary: 'Install the skill', load: () => import('./install/commands/install.ts') },
    update: {
      summary: 'Bring it to this version, keeping your edits',
      load: () => import('./install/commands/update.ts'),
    },
    remove: {
      summary: 'Take away what was installed',
      suggestedFor: 'uninstall',
      load: () => import('./install/commands/remove.ts'),
    },
    verify: { summary: 'Check each file, and run the copy', load: () => import('./install/commands/verify.ts') },
    doctor: { summary: 'Check installs, hooks and this machine', load: () => import('./install/commands/doctor.ts') },
    hook: { summary: 'What the installed hooks run', load: () => import('./install/commands/hook.ts') },
  },
});
