import type { TranscriptFormat } from '../../transcript/format.ts';
import type { HarnessHooks } from './hooks.ts';
import type { HarnessProgram } from './program.ts';
import type { HarnessSetup } from './setup.ts';
import type { HarnessStore } from './store.ts';

/** All that the toolkit knows about one agent program. Each part loads on first use, so a verb pays only for its own. */
export interface Harness {
  readonly name: string;
  /** The name that people know it by, for messages. */
  readonly title: string;
  readonly aliases: readonly string[];
  /** The executable's name on PATH. */
  readonly command: string;
  format(): Promise<TranscriptFormat>;
  store(): Promise<HarnessStore>;
  program(): Promise<HarnessProgram>;
  setup(): Promise<HarnessSetup>;
  /** Absent where the harness has no command hooks. */
  hooks?(): Promise<HarnessHooks>;
}
