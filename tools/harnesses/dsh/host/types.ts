// The part of DSH's plugin interface that is used here. Its own types would be a dependency of hundreds of packages.
import type { JsonObject } from '../../../lib/json/json.ts';

export type Disposer = () => void;

export interface SessionEvent {
  readonly type: string;
  readonly data: JsonObject;
}

export interface Session {
  readonly id: string;
  readonly header: { readonly version: number; readonly cwd?: string };
  append(type: string, data: JsonObject): void;
}

export interface Agent {
  readonly id: string;
  readonly session: Session;
  /** Whatever is registered on this context holds for this agent alone. */
  readonly ctx: Context;
  readonly status: 'idle' | 'running';
  /** Starts a turn, after the present one if there is one. */
  followup(message: JsonObject): void;
  cancel(cause: { readonly kind: 'hook'; readonly reason: string }): void;
  whenIdle(): Promise<void>;
}

export interface Route {
  readonly provider: string;
  readonly model: string;
  readonly reasoningEffort?: string;
}

export interface Command {
  readonly name: string;
  readonly description: string;
  readonly input: { readonly hint: string };
  /** Whether what follows the name goes into the session's log. */
  readonly recordInput: boolean;
  handler(invocation: { readonly agent: Agent; readonly rawInput: string }): Promise<CommandResult>;
}

/** Shown to the user, never to the model. */
export interface CommandResult {
  readonly kind: 'success' | 'error';
  readonly text: string;
}

type Rpc<Payload> = (request: { rpcId: string; payload: Payload }) => Promise<{ readonly result: RpcResult }>;

export type RpcResult = { readonly ok: true } | { readonly ok: false; readonly error: { readonly message: string } };

interface NewSession {
  readonly workspaceId: string;
  readonly sessionId: string;
}

interface Workspace {
  readonly id: string;
}

export interface Services {
  loader: { await(): Promise<void> };
  appExit: (code: number) => void;
  commands: { register(command: Command): Disposer };
  agents: {
    get(id: string): Agent | undefined;
    list(): Agent[];
    resume(options: { resumeSessionId: string; agentOptions: Route }): Promise<{ readonly agent: Agent }>;
  };
  agentDefaultModel: { currentSelection(): Route };
  sessions: { flush(session: Session): Promise<void> };
  sessionTitle: { rename(session: Session, title: string): void };
  tools: { guard(objection: (call: { readonly name: string }) => string | undefined): Disposer };
  workspaceRegistry: {
    resolveByPath(folder: string): Promise<Workspace | undefined>;
    create(folder: string): Promise<Workspace>;
  };
  /** The session service of 0.1. */
  apiProxy: { readonly sessions: { create: Rpc<NewSession>; models: Rpc<{ sessionId: string }> } };
  /** The session service of 0.2. */
  sessionController: {
    create(request: NewSession): Promise<unknown>;
    resolveAgent(sessionId: string): Promise<unknown>;
  };
}

interface Events {
  'agent/created': (created: { readonly agent: Agent }) => void;
  'agent/request': (request: unknown, next: () => Promise<Route>) => Promise<Route>;
  'session/event': (session: Session, event: SessionEvent) => void;
}

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): Disposer;
  /** What `register` returns is called when the plugin is removed. */
  effect(register: () => Disposer): void;
}
