// What a program is there for, where it is no check.
import { fedText } from '../../lib/shell/unwrap.ts';
import { programName } from '../../lib/shell/words.ts';
import type { Step } from './step.ts';

/**
 * `looks`: it searches or shows, so its output may be an old run's and its failure means only that nothing was found.
 * `shows`: its output may be an old run's too, but its failure is news. `helps`: it moves files or steers the shell.
 * `works`: anything else.
 */
export type Role = 'looks' | 'shows' | 'helps' | 'works';

const programs = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

const LOOKS = programs(`
  ack ag awk basename bat cat cmp column comm command cut df diff dirname du egrep fd fgrep file find findstr grep head
  hexdump jq less ls lsof more nl od pgrep printenv ps readlink realpath rg sed sort stat strings tac tail test tr tree
  type uniq wc where which xxd yq zcat [`);
const SHOWS = programs('aws az curl gcloud gh glab journalctl screen sqlite3 tmux wget');
const HELPS = programs(`
  . : cd chmod cp date echo export false kill killall ln local mkdir mktemp mv pkill popd printf pushd pwd read rm rmdir
  sleep source tee touch true unset wait`);
const SHOWING_VERB =
  /^(?:capture|cat|describe|diff|explain|get|history|inspect|list|logs?|ls|read|show|status|tail|view)$/;
const LOOKING_GIT =
  /^(?:blame|cat-file|check-ignore|config|diff|grep|log|ls-\w+|merge-base|rev-\w+|show|show-ref|status|symbolic-ref)$/;
const STARTS_PROGRAMS = /subprocess|child_process|spawn|exec(?:Sync|File)|os\.system|pytest\.main|unittest\.main/;

export function roleOf({ command }: Step): Role {
  const program = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  const operands = args.filter((arg, index) => !arg.startsWith('-') && !/^-[Cc]$/.test(args[index - 1] ?? ''));
  if (program === '' || HELPS.has(program)) return 'helps';
  if (LOOKS.has(program) || args.some((arg) => /^--(?:help|version)$/.test(arg))) return 'looks';
  if (program === 'git') return roleOfGit(operands[0] ?? '');
  if (/^(?:get|select|test|where|measure|sort|format|convert\w+|compare|foreach)-/.test(program)) return 'looks';
  if (/^(?:write|out|set|add|new|remove|copy|move|push|pop|join|split|tee|stop)-|^start-sleep$/.test(program))
    return 'helps';
  if (SHOWS.has(program) || operands.slice(0, 2).some((word) => SHOWING_VERB.test(word))) return 'shows';
  return isOnlyAnInlineScript(program, args, fedText(command.redirects)?.text) ? 'shows' : 'works';
}

/** A commit or a push runs the repository's hooks, and they run checks. */
function roleOfGit(subcommand: string): Role {
  if (subcommand === 'commit' || subcommand === 'push') return 'works';
  return LOOKING_GIT.test(subcommand) ? 'looks' : 'shows';
}

function isOnlyAnInlineScript(program: string, args: readonly string[], fed: string | undefined): boolean {
  if (!/^(?:python[\d.]*|node|bun|ruby|perl)$/.test(program)) return false;
  const isInline = fed !== undefined || args.some((arg) => /^-[cep]$/.test(arg));
  return isInline && !STARTS_PROGRAMS.test([...args, fed].join(' '));
}
