// A settings file that is edited line by line, and keeps its line ends and its byte order mark.
import fs from 'node:fs';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';

export interface LinedText {
  readonly exists: boolean;
  /** Its last line is ended, even where that of the file is not. */
  readonly text: string;
  readonly newline: string;
  endedAsBefore(text: string): string;
}

export function readLinedText(file: string): LinedText {
  const bytes = unlessMissing(() => fs.readFileSync(file));
  const original = bytes?.toString() ?? '';
  if (bytes && !bytes.equals(Buffer.from(original))) throw new KitError('invalid_input', `${file} is not UTF-8.`);
  const newline = original.includes('\r\n') ? '\r\n' : '\n';
  const isUnended = original !== '' && !original.endsWith('\n');
  return {
    exists: bytes !== undefined,
    text: isUnended ? original + newline : original,
    newline,
    endedAsBefore: (text) => (isUnended ? text.replace(/\r?\n$/, '') : text),
  };
}
