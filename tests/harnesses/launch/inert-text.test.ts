import assert from 'node:assert/strict';
import { test } from 'node:test';
import { escapeLeadingCommand, escapeMentions } from '../../../tools/harnesses/launch/inert-text.ts';

test('every form of a mention is escaped', () => {
  assert.equal(
    escapeMentions('@a see @~/.ssh/id (@./b) @"c d"\n+@e 。@f @@/../g'),
    '\\@a see \\@~/.ssh/id (\\@./b) \\@"c d"\n+\\@e 。\\@f \\@@/../g',
  );
});

test('mail addresses, versions and the header of a hunk stay as they are', () => {
  const text = 'me@example.com left-pad@1.3.0\n@@ -1,2 +1,2 @@ main()\n@@@ -1 -1 +1 @@@\na @ b';
  assert.equal(escapeMentions(text), text);
});

test('only a command at the very start is escaped', () => {
  assert.equal(escapeLeadingCommand(' \n/clear\n/usr/bin'), ' \n\\/clear\n/usr/bin');
  assert.equal(escapeLeadingCommand('!rm -r .'), '\\!rm -r .');
  assert.equal(escapeLeadingCommand('See /clear!'), 'See /clear!');
});
