// Node starts without these modules. Each takes up to a fifth as long as that start, and most runs of a hook call
// nothing in them, so they are loaded at their first use.
import { once } from '../laziness/once.ts';

export const nodeAsyncHooks = once(() => process.getBuiltinModule('node:async_hooks'));
export const nodeChildProcess = once(() => process.getBuiltinModule('node:child_process'));
export const nodeCrypto = once(() => process.getBuiltinModule('node:crypto'));
export const nodeOs = once(() => process.getBuiltinModule('node:os'));
export const nodeTty = once(() => process.getBuiltinModule('node:tty'));
export const nodeZlib = once(() => process.getBuiltinModule('node:zlib'));
