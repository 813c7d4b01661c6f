import { execFileSync } from 'node:child_process';
import type { Sandbox } from '../support/sandbox.ts';
import { runIn } from './main-jobs.ts';

const WAY_TO_THE_REGISTRY = /^(?:https?_proxy|no_proxy|node_extra_ca_certs)$/i;

const configured = (key: string) => execFileSync('npm', ['config', 'get', key], { encoding: 'utf8' }).trim();

/** All that npm gets of this machine's environment. */
export const npmSettings = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => WAY_TO_THE_REGISTRY.test(name))),
  npm_config_registry: configured('registry'),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

export function npm(sandbox: Sandbox, args: string[]) {
  sandbox.provide('npm');
  return runIn(sandbox, ['npm', ...args], npmSettings);
}
