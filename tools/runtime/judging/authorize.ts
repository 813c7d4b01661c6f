import { KitError } from '../../lib/errors/errors.ts';
import { appendToLog } from '../log/log.ts';
import { describeRequest, now, redactCommand } from '../log/records.ts';
import { absolutePath, realPath } from '../policy/paths.ts';
import { rankOf } from '../policy/risk.ts';
import { type Authorization, changeAuthorizations, hashOf } from './authorizations.ts';
import { examineRequest, type Gate, type PermissionRequest } from './gate.ts';

/** So that an approval which was never used does not wait for ever. */
const SINGLE_USE_LASTS_MS = 24 * 3_600_000;

/** Allows exactly this request: once, or as often as it comes for `forMs`. Throws `denied` for what nothing lifts. */
export function authorize(gate: Gate, request: PermissionRequest & { risk: string }, forMs?: number): Authorization {
  const { home } = gate;
  const { risk } = request;
  const { findings } = examineRequest(gate, request);
  const denial = findings.find(({ standing }) => standing === 'denied');
  if (denial) throw new KitError('denied', `${denial.reason} No authorization lifts that.`, { verdict: 'DENIED' });
  const graver = findings.find(({ act, standing }) => standing !== 'allowed' && rankOf(act.risk) > rankOf(risk));
  if (graver) throw new KitError('usage', `${graver.reason} To allow it, say --risk ${graver.act.risk}.`);

  const cwd = realPath(home.cwd);
  const subject =
    'target' in request
      ? { target: realPath(absolutePath(request.target, cwd, home)) }
      : { command: request.command, cwd };
  const once = forMs === undefined;
  const expires_at = new Date(Date.now() + (forMs ?? SINGLE_USE_LASTS_MS)).toISOString();
  const shown = subject.command ? { command: redactCommand(subject.command), cwd } : subject;
  const authorization = { risk, subject: shown, subject_sha256: hashOf(subject), once, expires_at };
  appendToLog(home, { type: 'authorization', time: now(), risk, cwd, ...describeRequest(request), once, expires_at });
  changeAuthorizations(home, (standing) => [...standing, authorization]);
  return authorization;
}
