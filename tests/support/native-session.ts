import type { NativeMessage } from '../../tools/harnesses/contract/program.ts';

/** A short history with what trips writers: foreign tools, a failed call, empty output, a prompt that starts with `/`. */
export const NATIVE_MESSAGES: NativeMessage[] = [
  { role: 'user', text: 'Fix the rounding, and leave the public API alone.' },
  {
    role: 'assistant',
    steps: [
      { type: 'text', text: 'Running the tests first.' },
      {
        type: 'tool',
        callId: 'c1',
        name: 'foreign_shell',
        input: { run: 'make check' },
        output: '2 red',
        failed: true,
      },
      { type: 'tool', callId: 'c2', name: 'foreign_edit', input: { file: 'price.js' }, output: '', failed: false },
      { type: 'text', text: 'The rounding is fixed.' },
    ],
  },
  { role: 'user', text: '/tmp is full, so add the tax helper elsewhere.' },
  { role: 'assistant', steps: [{ type: 'text', text: 'The helper is in tax.js.' }] },
];
