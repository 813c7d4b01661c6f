// What has to change in the harnesses' own files, which point at the copies: their hooks and their MCP servers.
import { faultOf } from '../../lib/errors/best-effort.ts';
import type { Copy } from '../copy/find.ts';
import type { Registration } from '../copy/record.ts';
import { type McpChange, planMcp } from '../mcp/plan.ts';
import type { Scope, Target } from '../scope.ts';
import { planSettings, type SettingsChange } from '../settings/plan.ts';
import { registrationOf, type Wish } from './wishes.ts';

export interface Wiring {
  readonly settings: SettingsChange[];
  readonly mcp: McpChange[];
  /** For the install records. Where a file is left alone, its record stays as it was. */
  readonly registrations: Map<Target, Registration | undefined>;
  /** Files that are left alone. */
  readonly errors: string[];
}

export function planWiring(
  scope: Scope,
  { installed, servers, concerned }: Wish,
  places: ReadonlyMap<Target, string>,
  present: readonly Copy[],
): Wiring {
  const wiring: Wiring = { settings: [], mcp: [], registrations: new Map(), errors: [] };
  for (const target of scope.targets) {
    const [folder, extras, recorded] = [places.get(target), installed.get(target), registrationOf(target, present)];
    wiring.registrations.set(target, recorded);
    const hasMoved = present.some((copy) => copy.folder !== folder && copy.record?.harnesses[target.harness.name]);
    if (!hasMoved && !concerned.includes(target)) continue;
    orLeaveAlone(wiring, `${target.harness.title}'s hooks`, () => {
      const change = planSettings(scope, target, folder && extras ? { folder, extras } : undefined);
      if (change) wiring.settings.push(change);
    });
    if (!servers.has(target)) continue;
    orLeaveAlone(wiring, `${target.harness.title}'s MCP servers`, () => {
      const { change, registration } = planMcp(scope, target, servers.get(target) ? folder : undefined, recorded);
      if (change) wiring.mcp.push(change);
      wiring.registrations.set(target, registration);
    });
  }
  return wiring;
}

function orLeaveAlone({ errors }: Wiring, subject: string, plan: () => void): void {
  const fault = faultOf(plan);
  if (fault) errors.push(`${fault.message} It was left alone, so ${subject} are as they were.`);
}
