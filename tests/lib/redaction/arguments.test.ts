import assert from 'node:assert/strict';
import { test } from 'node:test';
import { redactArguments } from '../../../tools/lib/redaction/arguments.ts';

test('an argument list is redacted as the line that it is, and stays a list', () => {
  for (const marked of [
    ['mysql', '-u', 'root', '-p«hunter»', 'shop'],
    ['/usr/bin/mysql', '-p«two words; "quoted"»', 'shop'],
    ['curl', '-s', '-u', 'me:«hunter»', 'https://example.com'],
    ['sshpass', '-p', '«correct horse»', 'ssh', 'me@host'],
    ['docker', 'login', '-u', 'me', '-p', '«hunter»'],
    ['redis-cli', '-a', '«hunter»', 'ping'],
    ['deploy', '--token', '«abc»', '--verbose'],
    ['sh', '-c', 'mysql -p«hunter» shop && echo done'],
  ]) {
    const redacted = redactArguments(marked.map((word) => word.replace(/[«»]/g, '')));
    assert.deepEqual(
      redacted.map((word) => word.replace(/\[REDACTED:[a-z-]+\]/, '«»')),
      marked.map((word) => word.replace(/«.*»/, '«»')),
    );
    assert.deepEqual(redactArguments(redacted), redacted);
  }
});

test('a list without a secret stays as it is', () => {
  for (const argv of [[], [''], ['mkdir', '-p', 'out'], ['mysql', '-p', 'shop'], ['echo', 'a\nb', '', '"it\'s"']]) {
    assert.deepEqual(redactArguments(argv), argv);
  }
});
