import type { SessionSettings } from './host/settings.ts';

/** Opens the line on stderr that gives the session's id, which DSH itself does not print. */
export const SESSION_ANNOUNCEMENT = 'handoff-kit: session ';

/** What a launch tells the plugin that it adds to DSH. */
export interface LaunchConfig extends SessionSettings {
  readonly cwd: string;
  readonly resume?: string;
  readonly readOnly?: boolean;
  /** Absent where DSH's own runner starts the session and sends the task. */
  readonly runs?: 'web' | 'resume';
  readonly message?: string;
}
