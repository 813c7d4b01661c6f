import { rmSync } from 'node:fs';
import { findHarness } from '../../harnesses/index.ts';
import { runHeadless } from '../../harnesses/launch/run-headless.ts';
import { makeScratchFolder } from '../../harnesses/launch/scratch-folder.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import { blockQuote } from '../../lib/text/markdown.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { readCurrentHandoff } from '../build/current-handoff.ts';
import { turnsInOrder, type View, withView } from '../store/view.ts';

const TIMEOUT_MS = 15_000;
const LAST_TURNS = 40;
const MAX_TURN_CHARS = 600;

export type Summary =
  | { readonly ok: true; readonly text: string }
  /** `wasInterrupted` says that this process was told to stop, as by Ctrl-C. */
  | { readonly ok: false; readonly warning: string; readonly wasInterrupted: boolean };

/** One model call through the handoff's own harness. It never throws: on any failure the brief stands alone. */
export async function summarise(home: Home, folder: string): Promise<Summary> {
  const failed = (cause: string, wasInterrupted = false): Summary => ({
    ok: false,
    wasInterrupted,
    warning: `No summary was made, so the brief stands alone. ${cause}`,
  });
  let scratch: string | undefined;
  try {
    const { payload, brief } = await readCurrentHandoff(home, folder);
    const name = payload.harness;
    if (payload.imported) return failed('The handoff was imported, and its sender does not choose a program to run.');
    const prompt = withView(folder, (view) => summaryPrompt(home, view, brief));
    const harness = findHarness(name);
    if (!harness) return failed(`The session came from "${name}", which is not a harness that can be called.`);
    // In an empty folder the call reads nothing of the project, and is never taken for one of its sessions.
    scratch = makeScratchFolder(home);
    const task = { surroundings: { ...home, cwd: scratch }, prompt, access: 'read-only', ephemeral: true } as const;
    const outcome = await runHeadless(harness, task, { timeoutMs: TIMEOUT_MS });
    const wasInterrupted = outcome.stoppedBy !== undefined && outcome.stoppedBy !== 'timeout';
    if (!outcome.ok) return failed(`${harness.title}: ${outcome.error}`, wasInterrupted);
    return outcome.text.trim() === ''
      ? failed(`${harness.title} answered nothing.`)
      : { ok: true, text: redact(outcome.text.trim()) };
  } catch (error) {
    return failed(messageOf(error));
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

function summaryPrompt(home: Home, view: View, brief: string): string {
  const turns: string[] = [];
  for (const turn of turnsInOrder(view)) {
    if (turn.class === 'THOUGHT' || turn.class === 'OTHER') continue;
    const text = cutMiddle(turn.command ?? turn.text, MAX_TURN_CHARS, 'characters').text;
    if (turns.push(`#${turn.seq} ${turn.kind}:\n${blockQuote(text)}`) > LAST_TURNS) turns.shift();
  }
  return `[handoff-summary] ${loadTemplate('summary.md', home)({ brief, turns: turns.join('\n\n') })}`;
}
