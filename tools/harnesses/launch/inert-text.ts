// A backslash is the one mark that stops every harness and that a model still sees for what it is. An invisible
// character would be copied into files.

/** Not after a letter or digit, as in a mail address, and not the bare `@@` of a diff. */
const MENTION = /(?<![A-Za-z0-9\\@])@(?=@*[^\s@])/g;
const LEADING_COMMAND = /^(\s*)([/!])/;

/** Keeps a harness from attaching the file behind each `@path`. */
export function escapeMentions(text: string): string {
  return text.replace(MENTION, '\\@');
}

/** Keeps a harness from running a prompt that opens with `/command` or `!command`. */
export function escapeLeadingCommand(text: string): string {
  return text.replace(LEADING_COMMAND, '$1\\$2');
}
