// How a command's answer tells the composer's buttons which session to show. Both halves of the bundle import this.

export function sessionLine(sessionId: string): string {
  return `Session: ${sessionId}`;
}

export function sessionNamedIn(answer: string): string | undefined {
  return /(?:^|\n)Session: (\S+)$/.exec(answer)?.[1];
}
