// Each harness is kept from acting on quoted text by a backslash. The reader has to know that, or it would copy the
// backslash into files, and the next handoff has to take it out again, or the user would be misquoted.

export const ESCAPES_NOTICE =
  'Backslashes were added at at-signs and command names to keep the harness from acting on them. The originals have none.';

const ADDED_BACKSLASH = /\\(?=@)|(?<=\$)\\(?=[\w-])|(?<=^|\s)\\(?=\/[a-z0-9])|(?<=-session)\\(?=:)/g;

export function withoutEscapes(prompt: string): string {
  return prompt.includes(`\n${ESCAPES_NOTICE}\n`) ? prompt.replace(ADDED_BACKSLASH, '') : prompt;
}
