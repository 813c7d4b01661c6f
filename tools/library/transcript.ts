import { withTranscript } from '../handoff/build/open-source.ts';
import { redactStrings } from '../lib/redaction/redact.ts';
import { readConversation } from '../transcript/transcript.ts';
import { CLASS_OF_KIND, type Turn as ReadTurn } from '../transcript/turn.ts';
import { contextOf } from './context.ts';
import type { Options } from './options.ts';

export interface Transcript {
  /** Each of these four is there only where the file says it. */
  readonly id?: string;
  readonly harness?: string;
  readonly cwd?: string;
  readonly model?: string;
  /** The conversation as it stands, without the turns that were rewound. */
  readonly turns: readonly Turn[];
  /** Damage that was read past. */
  readonly warnings: readonly string[];
}

export interface Turn {
  /** `USER` is only what a person typed, never what a harness injected in their role. */
  readonly class: 'USER' | 'AGENT' | 'THOUGHT' | 'TOOL' | 'OTHER';
  /** Such as `prompt`, `message`, `call` or `result`. Later releases may add kinds. */
  readonly kind: string;
  /** For a call, its arguments. */
  readonly text: string;
  /** ISO 8601. */
  readonly ts?: string;
  readonly tool?: string;
  /** Pairs a call with its result. */
  readonly callId?: string;
  readonly command?: string;
  readonly exitCode?: number;
  readonly failed?: boolean;
  readonly files?: readonly string[];
}

/** Reads a session file of any known format into memory, with secrets redacted. Nothing is stored. */
export async function readTranscript(file: string, options: Options = {}): Promise<Transcript> {
  const { surroundings, io } = contextOf(options);
  const { info, turns, warnings } = await withTranscript(file, surroundings.cwd, readConversation, io.stdin);
  const { id, harness, cwd, model } = info;
  return redactStrings({ id, harness, cwd, model, turns: turns.map(publicTurn), warnings });
}

function publicTurn({ kind, text, ts, tool, callId, command, exitCode, failed, files }: ReadTurn): Turn {
  const facts = Object.entries({ ts, tool, callId, command, exitCode, failed, files });
  const known = Object.fromEntries(facts.filter(([, value]) => value !== undefined));
  return { class: CLASS_OF_KIND[kind], kind, text, ...known };
}
