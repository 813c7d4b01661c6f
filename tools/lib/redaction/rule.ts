/** A stretch of a text that is to be replaced. */
export interface Secret {
  readonly start: number;
  readonly end: number;
  /** What its marker calls it. */
  readonly kind: string;
}

export interface Rule {
  /**
   * The rule finds something only where one of these starts. Each has three characters or more. The screen tells apart
   * neither letter case, nor digits, nor most punctuation and blanks.
   */
  readonly clues: readonly string[];
  /** Looks at one place. Apart from the secrets that it gives, it reads a bounded stretch, so redaction is linear. */
  find(text: string, at: number): readonly Secret[];
}

export const NONE: readonly Secret[] = [];

/** `pattern` is sticky. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}
