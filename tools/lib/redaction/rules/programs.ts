// Programs that take a password under a name that does not say so.
import { endOf, matchAt, NONE, type Rule, type Secret } from '../rule.ts';
import { type CommandWords, wordsAfter } from './command-words.ts';
import { patternRule } from './pattern-rule.ts';
import { isPlaceholder } from './placeholders.ts';
import { BLANK, CONTINUATION, LINE_BREAK, WORD_START } from './syntax.ts';

/** The programs, and where the password stands among their words: the pattern ends with it, as its one group. */
const PASSWORD_PLACES: readonly (readonly [programs: string, place: RegExp])[] = [
  ['mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump mariadb-admin', / -p(\S+)/g],
  ['7z 7za 7zz rar unrar', / -h?p(\S+)/g],
  ['mysqladmin', / password (\S+)$/g],
  ['sshpass', /^(?: -v)? -p ?(\S+)/g],
  ['mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell twine', / -p (?!-|\d+:\d)(\S+)/g],
  ['rabbitmqadmin couchbase-cli', / -p (\S+)/g],
  [
    'docker podman buildah nerdctl skopeo oras crane helm az oc cf fly',
    /^(?: \S+){0,3} login(?: \S+)*? -p[ =]?(?!-)(\S+)/g,
  ],
  ['sqlcmd bcp isql osql zip unzip ipmitool mosquitto_pub mosquitto_sub', / -P ?(?!-)(\S+)/g],
  ['redis-cli valkey-cli keydb-cli redis-benchmark', / (?:-a|AUTH(?: \S+(?= \S+$))?|auth) (\S+)/g],
  ['ldapsearch ldapadd ldapmodify ldapdelete ldappasswd ldapwhoami', / -w ?(\S+)/g],
  ['curl', / (?:-[A-Za-z]{0,6}[uU] ?|--(?:proxy-)?user[ =])[^\s:]*:(\S+)/g],
  ['curl', / (?:-u ?|--user[ =])([\w-]{20,})(?=:(?: |$))/g],
  ['curl', / (?:--oauth2-bearer |(?:-b|--cookie) \w+=(?=\S{20}))(\S+)/g],
  ['http https xh', / (?:-a|--auth)[ =][^\s:]+:(\S+)/g],
  ['lftp', / -u [^\s,]+,(\S+)/g],
  ['smbclient rpcclient', / (?:-U ?|--user=)[^\s%]+%(\S+)/g],
  ['sqlplus expdp impdp', /^(?: -\w+)* \w+\/([^\s@]+)/g],
  ['openssl', / (?:-pass(?:in|out|word)? pass:|-[kK] )(\S+)/g],
  ['openssl', /^ passwd(?: -salt \S+| -\w+)* (?<!-salt |-in )([^\s-]\S*)$/g],
  ['ssh-keygen', / -[NP] (?!-)(\S+)/g],
  ['snmpwalk snmpget snmpset', / -[AXc] (\S+)/g],
  ['security', /^ [\w-]+-password(?: \S+)*? -w (?!-)(\S+)/g],
  ['security', /^ (?:[\w-]+-keychain(?: \S+)*? -p|import(?: \S+)*? -P) (\S+)/g],
  ['htpasswd', /^(?= -\w*b|(?: -\w+){1,4} -\w*b)(?: \S+){2,7} (\S+)$/g],
  ['rabbitmqctl', / (?:add_user|change_password|authenticate_user) \S+ (\S+)/g],
  ['mosquitto_passwd', /^(?: -c)? -b \S+ \S+ (\S+)/g],
  ['wpa_passphrase', /^ \S+ (\S+)$/g],
  ['nmcli', / (?:password|wifi-sec\.psk) (\S+)/g],
  ['net', /^ user \S+ ([^\s/*]\S*)(?= \/|$)/g],
  ['net', /^ use(?: \S+)*? \/user:\S+ ([^\s/*]\S*)/g],
  ['useradd usermod', / -p (\S+)/g],
  ['xfreerdp signtool', / \/p[: ](\S+)/g],
  ['ConvertTo-SecureString', /^(?=.* -AsPlainText)(?: -\w+)* ([^\s-]\S*)/gi],
  ['vault', /^ (?:login|operator unseal) (?!-)([^\s=]{16,}=*)$/g],
  ['nuget', /^ push(?: \S+)*? -k (\S+)/g],
  ['gh', /^ secret set(?: \S+)*? (?:-b ?|--body[ =])(\S+)/g],
  ['kubectl oc', /(?<=^(?: \S+){0,4} create secret(?: \S+){1,20}) --from-literal[= ][\w.-]+=(\S+)/g],
  ['mc', /^ alias set \S+ \S+ \S+ (\S+)/g],
  ['sudo', /^(?: -\w)* -k?S(?: \S+)*? <<< (\S+)/g],
  ['password-stdin with-token chpasswd passphrase-fd', / <<< (\S+)/g],
];

/** What reads a secret from its standard input. */
const READERS = [
  '--(?:password|token|secret)-stdin',
  '--with-token',
  '--passphrase-fd',
  'sudo(?: -\\w)* -k?S',
  '(?:ch|smb)?passwd',
  'cryptsetup',
  'kinit',
  '(?:secrets?|env) (?:set|put|create|add|versions add)',
  'vault login',
];
const SPACE = `(?:${BLANK}|${CONTINUATION}|${LINE_BREAK}){0,80}`;
const PIPE_TO_READER = new RegExp(
  String.raw`(?:${BLANK}|${CONTINUATION}){0,80}\|${SPACE}(?:(?:${CONTINUATION}|\\+[t"]|[^\n\\|;&]){0,300}?(?<![\w/.-]))?(?:${READERS.join('|')})\b`,
  'y',
);
/** The last word, unless it is only a format or an option. */
const PRINTED = / (?!-[ne]+$)(\S+)$/g;

export const PROGRAM_RULES: readonly Rule[] = [
  ...PASSWORD_PLACES.map(([programs, place]) => commandRule(programs, (words, text) => secretsIn(words, place, text))),
  commandRule('echo printf Write-Output', (words, text) =>
    matchAt(PIPE_TO_READER, text, words.end) ? secretsIn(words, PRINTED, text) : NONE,
  ),
  // `cat <<EOF | docker login --password-stdin`, with the password on the next line.
  patternRule({
    kind: 'password',
    clues: ['stdin'],
    pattern: String.raw`stdin(?<=<<[^\n|]{1,30}\|[^\n|]{1,200}--password-stdin)[^\n\\]{0,200}${LINE_BREAK}([^\s\\]{1,400})`,
  }),
];

function commandRule(programs: string, secretsOf: (words: CommandWords, text: string) => readonly Secret[]): Rule {
  const names = programs.split(' ');
  let program: RegExp | undefined;
  return {
    clues: names.flatMap((name) => [`${name} `, `${name}.exe`]),
    find(text, at) {
      program ??= new RegExp(String.raw`${WORD_START}(${names.join('|')})(?:\.exe)?(?=[ \t"'\\])`, 'y');
      const match = matchAt(program, text, at);
      return match ? secretsOf(wordsAfter(match[1] ?? '', text, endOf(match)), text) : NONE;
    },
  };
}

function secretsIn({ line, placeOf }: CommandWords, place: RegExp, text: string): Secret[] {
  return [...line.matchAll(place)].flatMap((match) => {
    const last = endOf(match) - 1;
    const start = placeOf(last + 1 - (match[1]?.length ?? 0));
    const end = placeOf(last) + 1;
    // Of `$(command)` the word is only the dollar sign.
    const isComputed = text.startsWith('$(', start);
    return isComputed || isPlaceholder(text.slice(start, end)) ? [] : { start, end, kind: 'password' };
  });
}
