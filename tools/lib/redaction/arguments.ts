import { redact } from './redact.ts';

/** No rule looks further back than this for the program that an option belongs to. */
const CONTEXT_LENGTH = 400;
const SECRET_OPTION = /^--?[\w-]*(?:password|passwd|secret|token|key)$/i;

/** Redacts an argument list as the line that it is, so that `mysql -pSECRET` is known. Each word stays one word. */
export function redactArguments(argv: readonly string[]): string[] {
  let line = '';
  return argv.map((word, index) => {
    const link = SECRET_OPTION.test(argv[index - 1] ?? '') ? '=' : ' ';
    const context = redact(line.slice(-CONTEXT_LENGTH)) + link;
    const redacted = redactAfter(context, word);
    line = context + redacted;
    return redacted;
  });
}

function redactAfter(context: string, word: string): string {
  const alone = redact(word);
  const line = redact(context + word);
  if (!line.startsWith(context) || line === context + alone) return alone;
  // The words before make this one a secret. It then runs to the word's end, over any spaces and quotes.
  return line.slice(context.length).replace(/(\[REDACTED:[a-z-]+\]).*/s, '$1');
}
