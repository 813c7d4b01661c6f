import type { StartedSession } from '../continuation/starts.ts';
import type { FailureCode } from '../http/failure.ts';
import type { Route } from '../http/route.ts';
import type { Routes } from '../routes.ts';

type RouteName = keyof Routes;
type Input<Name extends RouteName> = Routes[Name] extends Route<infer Taken, unknown> ? Taken : never;
type Answer<Name extends RouteName> = Awaited<ReturnType<Routes[Name]['handle']>>;

interface Refusal {
  readonly code: FailureCode | 'OFFLINE';
  readonly message: string;
  /** Tells apart failures that share a code. */
  readonly reason?: string;
  /** Set where a continuation failed after its session was created. */
  readonly sessionId?: string;
  readonly command?: string;
  /** What a draft has started, where it is used again. */
  readonly started?: StartedSession;
}

class ApiError extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

const token = new URLSearchParams(location.search).get('token') ?? '';

/** Rejects with an `ApiError`. */
export async function call<Name extends RouteName>(
  name: Name,
  input: Input<Name> & object,
  signal?: AbortSignal,
): Promise<Answer<Name>> {
  const [method, path = ''] = name.split(' ');
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
  const request =
    method === 'GET'
      ? fetch(`${path}?${queryOf(input)}`, { headers, signal })
      : fetch(path, { method, headers, signal, body: JSON.stringify(input) });
  const answer = await request.then((response) => response.json()).catch(() => ({ code: 'OFFLINE', message: '' }));
  if (!answer.ok) throw new ApiError(answer);
  return answer;
}

/** For input that the page itself turns down. It is shown as the server's refusals are. */
export function objection(message: string): Error {
  return new ApiError({ code: 'INVALID_INPUT', message });
}

export function refusalOf(error: unknown): Refusal {
  return error instanceof ApiError ? error.refusal : { code: 'INTERNAL', message: String(error) };
}

export function queryOf(values: object): URLSearchParams {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}
