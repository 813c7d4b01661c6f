import { findHarness, HARNESSES } from '../harnesses/index.ts';
import type { Home } from '../lib/handoff-root.ts';
import { type RunResult, runProcess, shellExitCode } from '../lib/process/run.ts';
import { StartError } from '../lib/process/start-error.ts';
import { redactArguments } from '../lib/redaction/arguments.ts';
import { redact } from '../lib/redaction/redact.ts';
import { oneLine } from '../lib/text/printable.ts';
import { commandLine } from '../lib/text/wording.ts';
import type { Observation } from './probe.ts';
import type { Capability } from './registry.ts';

const DEFAULT_TIMEOUT_SECONDS = 10;
const MAX_OUTPUT_BYTES = 1 << 16;
const MAX_QUOTED_LENGTH = 200;
const THIS_NODE = '{node}';

/** In a process of its own, since loading a module runs its code, which may hang or exit. */
const LOAD_MODULE = `
  const [name, member] = process.argv.slice(1);
  const fail = (cause) => { console.error(cause); process.exit(1); };
  const loaded = await import(name).catch((error) => fail(error.message));
  const found = member.split('.').reduce((value, key) => value?.[key], loaded);
  if (member && found === undefined) fail('It has no export ' + member);
  console.log('loaded by Node ' + process.version);
  process.exit(0);`;

export function probeCommand(capability: Capability, home: Home): Promise<Observation> {
  const { command = '', args = [] } = capability;
  const argv = [command === THIS_NODE ? process.execPath : command, ...args];
  const remedy = `Install or repair ${command}, and put it on the PATH.`;
  return tryProgram(argv, { label: `\`${commandLine(redactArguments(argv))}\``, remedy }, capability, home);
}

/** With a `command`, that program is a stand-in where the module is missing. */
export async function probeModule(capability: Capability, home: Home): Promise<Observation> {
  const name = capability.module ?? capability.target ?? capability.id;
  const argv = [process.execPath, '--no-warnings', '--input-type=module', '-e', LOAD_MODULE, '--', name];
  const about = { label: `Importing ${name}`, remedy: `Install ${name}, or use a Node that has it.` };
  const loaded = await tryProgram([...argv, capability.export ?? ''], about, capability, home);
  if (loaded.verdict === 'healthy' || capability.command === undefined) return loaded;
  const standIn = await probeCommand(capability, home);
  if (standIn.verdict === 'healthy') return standIn;
  return { ...loaded, evidence: `${loaded.evidence} ${standIn.evidence}`, absent: standIn.absent };
}

export function probeHarness(capability: Capability, home: Home): Observation | Promise<Observation> {
  const name = capability.harness ?? capability.target ?? capability.id;
  const harness = findHarness(name);
  if (!harness) {
    const remedy = `Name one of ${HARNESSES.map((known) => known.name).join(', ')}.`;
    return { verdict: 'unknown', evidence: `This release knows no harness "${name}".`, remedy };
  }
  const { command, title } = harness;
  if (command === undefined) {
    return { verdict: 'unknown', evidence: `${title} has no program to try.`, remedy: 'Leave it out of the registry.' };
  }
  const remedy = `To hand work to ${title}, install it and put ${command} on the PATH.`;
  return tryProgram([command, '--version'], { label: `\`${command} --version\``, remedy }, capability, home);
}

async function tryProgram(
  argv: readonly string[],
  { label, remedy }: { label: string; remedy: string },
  { timeout_seconds = DEFAULT_TIMEOUT_SECONDS }: Capability,
  surroundings: Home,
): Promise<Observation> {
  let result: RunResult;
  try {
    result = await runProcess(argv, {
      surroundings,
      timeoutMs: timeout_seconds * 1000,
      maxOutputBytes: MAX_OUTPUT_BYTES,
    });
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    return { verdict: 'unhealthy', evidence: error.message, remedy, absent: error.reason === 'missing' };
  }
  const { stoppedBy, stdout, stderr } = result;
  const exitCode = shellExitCode(result);
  if (exitCode === 0) return { verdict: 'healthy', evidence: `${label} succeeded${quote(stdout || stderr)}` };
  if (stoppedBy === 'timeout') {
    return { verdict: 'unhealthy', evidence: `${label} timed out after ${timeout_seconds} s.`, remedy };
  }
  if (stoppedBy) return { verdict: 'unknown', evidence: `${label} was interrupted.`, remedy: 'Check again.' };
  return {
    verdict: 'unhealthy',
    evidence: `${label} ended with exit code ${exitCode}${quote(stderr || stdout)}`,
    remedy,
  };
}

function quote(output: string): string {
  const [firstLine = ''] = redact(output).trim().split('\n');
  const shown = [...oneLine(firstLine)].slice(0, MAX_QUOTED_LENGTH).join('');
  return shown === '' ? '.' : `: ${shown.replace(/\.$/, '')}.`;
}
