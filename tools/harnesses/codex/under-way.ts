// The commands and patches whose end has not been seen. None is forgotten, however late its end comes.

import { relativeTo } from '../../lib/files/relative-path.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { withFolderInCommand } from '../../transcript/command-folder.ts';
import type { SessionInfo, ToolFacts } from '../../transcript/turn.ts';
import { type ById, recall, remember, take } from '../reading/by-id.ts';
import type { Standing } from './script-output.ts';

const LEADING_CD = /^(?:cd (?:'[^']*'|\S+) && ){1,2}/;
const MAX_COMPARED = 100;
const HASH_LENGTH = 16;

interface Work {
  /** A hash of the command or of the patch's files, which is all that ties an event to a script's call. */
  readonly what: string;
  /** A hash of the command with its folder. */
  readonly where: string;
  terminal?: string;
}

export interface UnderWayState {
  readonly byCall: ById<Work>;
  readonly byWhat: ById<string[]>;
  readonly byTerminal: ById<string>;
}

export class UnderWay {
  readonly #state: UnderWayState;
  readonly #info: Readonly<SessionInfo>;

  constructor(state: UnderWayState, info: Readonly<SessionInfo>) {
    this.#state = state;
    this.#info = info;
  }

  start(callId: string, facts: ToolFacts): void {
    const work = this.#describe(facts);
    remember(this.#state.byCall, callId, work);
    const alike = recall(this.#state.byWhat, work.what) ?? [];
    alike.push(callId);
    remember(this.#state.byWhat, work.what, alike);
  }

  update(callId: string | undefined, { running, terminal }: Standing): void {
    const { byCall, byWhat, byTerminal } = this.#state;
    const work = recall(byCall, callId);
    if (!work) return;
    if (running && terminal !== undefined) {
      work.terminal = terminal;
      remember(byTerminal, terminal, callId);
    }
    if (running) return;
    take(byCall, callId);
    if (this.callIn(work.terminal) === callId) take(byTerminal, work.terminal);
    const alike = recall(byWhat, work.what) ?? [];
    const place = alike
      .slice(-MAX_COMPARED)
      .reverse()
      .indexOf(callId ?? '');
    if (place >= 0) alike.splice(-1 - place, 1);
    if (alike.length === 0) take(byWhat, work.what);
  }

  callIn(terminal: string | undefined): string | undefined {
    return recall(this.#state.byTerminal, terminal);
  }

  /** The call that an event is about. Of several, the oldest: an old pass must not be taken for a new one. */
  callOf(event: ToolFacts): string | undefined {
    const { byCall, byWhat } = this.#state;
    const { what, where } = this.#describe(event);
    const alike = (recall(byWhat, what) ?? []).slice(-MAX_COMPARED).filter((callId) => recall(byCall, callId));
    return alike.find((callId) => recall(byCall, callId)?.where === where) ?? alike[0];
  }

  #describe({ command, folder, files = [] }: ToolFacts): Work {
    const { cwd } = this.#info;
    const located = withFolderInCommand({ kind: 'call', text: '', command, folder }, cwd).command;
    const whole = redact(
      located ??
        files
          .map((file) => relativeTo(cwd, file))
          .sort()
          .join('\n'),
    );
    const hash = (text: string): string => sha256(text).slice(0, HASH_LENGTH);
    return { what: hash(whole.replace(LEADING_CD, '')), where: hash(whole) };
  }
}
