import type { ToolFormat } from '../tool-format.ts';

export const RUBY: readonly ToolFormat[] = [
  {
    tool: 'rspec',
    kind: 'test',
    failed: [
      /^\d+ examples?, (?:[1-9]\d* failures?|.* occurred outside of examples)/,
      /^RSpec: .*[1-9]\d* (?:failed|errors?)/,
    ],
    nothingRan: [/^0 examples, 0 failures$/, /^RSpec: (?:No examples found|0 passed)/],
    passed: [/^\d+ examples?, 0 failures(?:, \d+ pending)?$/, /^(?:✓ )?RSpec: \d+ passed/],
    failure: [/^rspec '?\.\/\S+(?::\d+|\[[\d:]+\])'? # /],
    failureSamples: ['2 examples, 1 failure', 'rspec ./spec/cart_spec.rb:4 # Cart adds up'],
  },
  {
    tool: 'minitest',
    kind: 'test',
    failed: [/^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]\d* failures|0 failures, [1-9]\d* errors)/],
    nothingRan: [/^0 (?:runs|tests), 0 assertions, 0 failures/],
    passed: [/^\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors/],
    failure: [/^[\w:]+#test_.* \[\S+\.rb:\d+\]:$/],
    failureSamples: ['  1) Failure:', '2 runs, 2 assertions, 1 failures, 0 errors, 0 skips'],
  },
  {
    tool: 'rubocop',
    kind: 'lint',
    // It fails unless it corrected as many offences as it found.
    failed: [/^\d+ files? inspected, (?<found>\d+) offenses? detected(?!, \k<found> offenses? corrected$)/],
    nothingRan: [/^0 files inspected, /],
    passed: [/^\d+ files? inspected, (?:no offenses detected|.* corrected)$/],
    failure: [/^\S+:\d+:\d+: [CWEF]: (?:\[Correctable\] )?[A-Z]\w+\/[\w/]+: /],
    failureSamples: [
      'cart.rb:1:1: W: Lint/UselessAssignment: Useless assignment',
      '1 file inspected, 1 offense detected',
    ],
  },
];
