import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { AttachmentLimits } from '../launch/attachments.ts';

/** A promise is for a harness that first has to ask its program which release it is. */
type Awaitable<Value> = Value | Promise<Value>;

/** How to start a harness. Methods describe a command and read its output; running it is the caller's job. */
export interface HarnessProgram {
  /** The reasoning efforts that it takes. None where it has no such setting. */
  readonly efforts: readonly string[];
  /** How it names a model; `none` where it cannot be told one. */
  readonly modelForm: 'model' | 'provider/model' | 'none';
  /** Makes text inert as a prompt, so that a quoted `@path` or `/command` is not acted on. Twice is the same as once. */
  neutralise(text: string, surroundings: Surroundings): string;
  /** The words that make it attach a file to a prompt by itself. Absent where the model has to read the file. */
  mention?(file: string): string;
  /** Absent where a mentioned file of any size arrives whole. */
  readonly attachmentLimits?: AttachmentLimits;
  /** Set where a session at the terminal cannot be started with a message. The user is then told to paste it. */
  readonly takesNoFirstMessage?: true;
  /** Set where a headless run cannot go on with an existing session. */
  readonly resumesOnlyAtTerminal?: true;
  /** Set where a headless run neither takes an id nor prints one. Its session is then the one that appears in the store. */
  readonly namesNoSession?: true;
  /** A session at the terminal. `firstMessage` is one line of our own that points at a file. */
  interactive(request: SessionRequest, firstMessage: string | undefined): Awaitable<Launch>;
  /** One unattended turn. */
  headless(request: HeadlessRequest): Awaitable<Launch>;
  /** What a headless run came to. Exit codes alone mislead: some harnesses exit 0 on an API error. */
  readOutcome(run: FinishedRun): HeadlessOutcome;
  /** Whether `access: 'read-only'` holds against permissive user settings. If not, it is refused as a reviewer. */
  readonly canLockDown: boolean;
  /** Titles a session that exists. Only for a harness that cannot be told the title at launch. */
  nameSession?(sessionId: string, title: string, surroundings: Surroundings): void;
  /** Writes a new session that the harness resumes as its own history. Absent where that cannot be done. */
  writeSession?(session: NativeSession, surroundings: Surroundings): Awaitable<{ readonly sessionId: string }>;
}

export interface SessionRequest {
  /** Its `cwd` is the folder to work in. */
  readonly surroundings: Surroundings;
  /** A private folder for files that the launch needs. It holds the prompt's file too. */
  readonly scratch: string;
  /** An existing session to go on with. */
  readonly resume?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly title?: string;
  /** The user's own arguments for the harness. */
  readonly extraArgs?: readonly string[];
}

export interface HeadlessRequest extends SessionRequest {
  /** Already neutralised. */
  readonly prompt: string;
  /** `write` may edit the folder without asking; `read-only` is locked down; `default` is the user's own settings. */
  readonly access: 'write' | 'read-only' | 'default';
  /** Asks the harness not to save the session, where it can do that. */
  readonly ephemeral?: boolean;
}

export interface Launch {
  /** Arguments for the harness's command. None holds a newline, except a `promptArgument`. */
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string;
  /** Files to write first, by absolute path under `scratch`. */
  readonly files?: Readonly<Record<string, string>>;
  /** Known in advance where the harness lets the caller choose it. */
  readonly sessionId?: string;
}

export interface FinishedRun {
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export type HeadlessOutcome = { readonly sessionId?: string } & (
  | { readonly ok: true; readonly text: string }
  | { readonly ok: false; readonly error: string }
);

export interface NativeSession {
  readonly cwd: string;
  readonly title: string;
  readonly model?: string;
  /** Starts with a user message, alternates, and ends with an assistant's text. No text is empty. */
  readonly messages: readonly NativeMessage[];
}

export type NativeMessage =
  | { readonly role: 'user'; readonly text: string }
  | { readonly role: 'assistant'; readonly steps: readonly NativeStep[] };

/** A call always comes with its result, so no writer can leave one unanswered. */
export type NativeStep =
  | { readonly type: 'text'; readonly text: string }
  | {
      readonly type: 'tool';
      /** Unique in the session, and like `name` made of letters, digits, `_` and `-`. */
      readonly callId: string;
      readonly name: string;
      readonly input: Readonly<Record<string, unknown>>;
      readonly output: string;
      readonly failed: boolean;
    };
