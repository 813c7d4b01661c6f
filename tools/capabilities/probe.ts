import type { Home } from '../lib/handoff-root.ts';
import type { Capability } from './registry.ts';

export type Health = 'healthy' | 'unhealthy' | 'unknown';

export interface Observation {
  readonly verdict: Health;
  /** What was tried, and what came of it. */
  readonly evidence: string;
  /** What usually helps. The registry's own remedy goes first. */
  readonly remedy?: string;
  /** It is not there at all, as against there and broken. */
  readonly absent?: boolean;
}

export type Probe = (capability: Capability, home: Home) => Observation | Promise<Observation>;
