import { redactLines } from '../../lib/redaction/redact.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { decodeText } from '../../lib/text/encoding.ts';

/** One version of a file. Its lines are handed out redacted, and keep their numbers. */
export class SourceText {
  readonly bytes: Buffer;
  readonly text: string;
  private rawLines: string[] | undefined;
  private redactedLines: string[] | undefined;
  private knownHash: string | undefined;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.text = decodeText(bytes);
  }

  get sha256(): string {
    this.knownHash ??= sha256(this.bytes);
    return this.knownHash;
  }

  /** Not redacted: for analysis only. */
  get lines(): readonly string[] {
    this.rawLines ??= this.split();
    return this.rawLines;
  }

  /** From 1. */
  line(number: number): string {
    // All at once: a secret is known by the lines around it, which an excerpt may not include.
    this.redactedLines ??= redactLines(this.lines);
    return this.redactedLines[number - 1] ?? '';
  }

  private split(): string[] {
    const lines = this.text.split(this.text.includes('\r') ? /\r?\n/ : '\n');
    if (lines.at(-1) === '') lines.pop();
    return lines;
  }
}
