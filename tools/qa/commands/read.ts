import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { pageLine, readPage } from '../report/read-page.ts';

export const verb = defineVerb({
  usage: 'FILE --sha256 H --bytes N [--offset K]',
  description:
    'Prints one page of a text view as a line of JSON, {text, nextOffset}; nextOffset is null at the end.\n' +
    'FILE, H and N are the envelope\'s "evidenceArchive.review". The whole file is checked against them on every call.',
  positionals: ['FILE'],
  options: {
    sha256: { type: 'string', value: 'H', required: true, help: "The file's SHA-256, from the receipt" },
    bytes: { type: 'integer', value: 'N', required: true, help: "The file's size, from the receipt" },
    offset: { type: 'integer', value: 'K', help: 'The nextOffset of the page before (default 0)' },
  },
  examples: ['handoff qa read review-evidence.txt --sha256 "$HASH" --bytes 48211 --offset 15903'],
  exitCodes: { 0: 'A page was printed', 1: 'An I/O failure, or the file does not match the receipt', 2: 'Bad usage' },
  run({ options: { sha256, bytes, offset = 0 }, positionals: [file = ''], surroundings, io }) {
    if (!/^[0-9a-f]{64}$/i.test(sha256))
      throw new KitError('usage', `--sha256 must be 64 hex digits, but got "${sha256}".`);
    io.stdout.write(pageLine(readPage({ file, sha256, bytes }, offset, surroundings.cwd)));
    return {};
  },
});
