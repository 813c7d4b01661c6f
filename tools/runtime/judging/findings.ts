import type { Act } from '../acts/act.ts';
import { grantOf } from '../policy/grants.ts';
import type { GuardedFiles } from '../policy/guarded-files.ts';
import { statsOf } from '../policy/paths.ts';
import type { Classification, Places } from '../policy/places.ts';
import type { Policy } from '../policy/policy.ts';
import { READS, WRITES } from '../policy/risk.ts';

/** From mildest to strictest. An authorization can lift the two in the middle. */
export const STANDINGS = ['allowed', 'needs_auth', 'outside', 'denied'] as const;

export interface Finding {
  readonly act: Act;
  readonly standing: (typeof STANDINGS)[number];
  readonly reason: string;
  readonly level: string | null;
  /** Absent where the act names no path. */
  readonly classification?: Classification;
}

export interface Yardstick {
  readonly policy: Policy;
  readonly places: Places;
  readonly guarded: GuardedFiles;
}

type PathAct = Extract<Act, { type: 'path' }>;
type Ruling = Pick<Finding, 'standing' | 'reason'>;

/** Only these two classes say what is done to a path. A higher one was stated by the caller. */
const DOING = { [READS]: 'Reading', [WRITES]: 'Changing' };

const OUTSIDE: Readonly<Record<string, string>> = {
  personal_data: 'is personal data, outside the workspace',
  system_read_only: 'is a system path or part of a toolchain, which may only be read',
  external: 'is outside the approved workspaces',
};

/** What the policy says of one act: of its risk class, and of its place. */
export function examine(act: Act, yardstick: Yardstick): Finding[] {
  const { policy, places } = yardstick;
  const level = ownValue(policy.risk_to_level, act.risk) ?? null;
  if (act.type === 'forbidden') return [{ act, level, standing: 'denied', reason: act.description }];
  if (act.type === 'command') return [{ act, level, ...byGrant(act.description, act.risk, level, policy) }];
  if (act.access === 'mention') return examineMention(act, level, yardstick);

  const classification = places.classify(act.path);
  const action = `${ownValue(DOING, act.risk) ?? 'Acting on'} ${act.path}`;
  const rulings = [byPlace(act, classification, yardstick), byGrant(action, act.risk, level, policy)];
  return rulings.flatMap((ruling) => (ruling ? [{ act, level, classification, ...ruling }] : []));
}

function examineMention(act: PathAct, level: string | null, { places, guarded }: Yardstick): Finding[] {
  if (places.isDenied(act.path)) return [{ act, level, classification: 'denied_root', ...inDeniedRoot(act) }];
  if (act.risk === READS || !guarded.isChangedBy(act.path, act.access)) return [];
  const reason = `The command may change ${act.path}, which holds permission settings.`;
  return [{ act, level, standing: 'needs_auth', reason }];
}

function byPlace(act: PathAct, classification: Classification, { places, guarded }: Yardstick): Ruling | undefined {
  const { path, access } = act;
  if (classification === 'denied_root') return inDeniedRoot(act);
  const lost = access === 'remove' ? places.deniedRootsBelow(path).find((root) => statsOf(root)) : undefined;
  if (lost) return { standing: 'denied', reason: `${path} holds the denied root ${lost}.` };
  const onlyLooks = access === 'read' || access === 'list';
  if (!onlyLooks && guarded.isChangedBy(path, access)) {
    return { standing: 'denied', reason: `${path} holds permission settings, which only a person may change.` };
  }
  const isOpen =
    classification === 'approved_workspace' ||
    (classification === 'system_read_only' && onlyLooks) ||
    (access === 'list' && places.holdsToolchain(path));
  if (!isOpen) return { standing: 'outside', reason: `${path} ${OUTSIDE[classification]}.` };
  if ((access !== 'read' && access !== 'remove') || !places.isSecret(path)) return undefined;
  const doing = access === 'read' ? 'reading' : 'removing or replacing';
  return { standing: 'needs_auth', reason: `${path} may hold secrets, so ${doing} it needs authorization.` };
}

function inDeniedRoot({ path }: PathAct): Ruling {
  return { standing: 'denied', reason: `${path} is in a denied root.` };
}

function byGrant(subject: string, risk: string, level: string | null, policy: Policy): Ruling {
  if (level === null) {
    const known = Object.keys(policy.risk_to_level).join(', ');
    return { standing: 'denied', reason: `The risk class "${risk}" is unknown. The policy has ${known}.` };
  }
  const grant = grantOf(policy.grants, risk, level);
  const opening = `${subject} is ${risk} (${level}), which`;
  if (grant === 'allow') return { standing: 'allowed', reason: `${opening} the policy allows.` };
  if (grant === 'needs_auth') return { standing: 'needs_auth', reason: `${opening} needs authorization.` };
  if (grant === 'deny') return { standing: 'denied', reason: `${opening} the policy denies.` };
  const fault = grant === undefined ? 'no grant' : `the unknown grant "${grant}"`;
  return { standing: 'denied', reason: `${opening} has ${fault} in the policy and is therefore denied.` };
}

function ownValue(table: Readonly<Record<string, string>>, key: string): string | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
