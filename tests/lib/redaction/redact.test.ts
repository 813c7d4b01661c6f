import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { redact, redactId, redactLines, redactStrings } from '../../../tools/lib/redaction/redact.ts';
import { isSecretFile } from '../../../tools/lib/redaction/secret-files.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { body, casesOf, FORMS, LOOKALIKES, unmarked } from './forms.ts';

const TOKENS = {
  'anthropic-key': `sk-ant-api03-${body(90)}`,
  'api-key': `sk-proj-${body(48)}`,
  'github-token': `ghp_${body(36)}`,
  'gitlab-token': `glpat-${body(20)}`,
  'slack-token': `xoxb-1234567890-${body(24)}`,
  'stripe-key': `sk_live_${body(24)}`,
  'aws-access-key': `AKIA${body(16).toUpperCase()}`,
  'google-key': `AIza${body(35)}`,
  'npm-token': `npm_${body(36)}`,
  jwt: `eyJ${body(30)}.eyJ${body(60)}.${body(43)}`,
};
const pem = (kind: string) => `-----${kind} RSA PRIVATE KEY-----`;

test('a known token gets a named marker, wherever it stands', () => {
  for (const [kind, token] of Object.entries(TOKENS)) {
    for (const before of ['', 'Use ', '"a\\n', '\u001b[32m', 'q=a%3D', '鍵は', `${'x '.repeat(8191)}`]) {
      assert.equal(redact(`${before}${token} now`), `${before}[REDACTED:${kind}] now`);
    }
  }
});

test('colour codes hide no secret', () => {
  const red = (text: string) => `\u001b[01;31m${text}\u001b[m\u001b[K`;
  assert.equal(redact(`${red('API_KEY')}=abc`), 'API_KEY=[REDACTED:secret]');
  assert.equal(redact(`{ password: ${red("'abc'")} }`), "{ password: '[REDACTED:password]' }");
  assert.equal(redact(`${red('ghp_')}${body(36)}`), '[REDACTED:github-token]');
  assert.equal(redact(`${red('FAIL')} token.test.js`), `${red('FAIL')} token.test.js`);
});

test('a private key goes whole, also escaped, numbered or cut short', () => {
  const lines = [pem('BEGIN'), body(64), body(64)];
  for (const key of [
    [...lines, 'ab==', pem('END')].join('\n'),
    [...lines, pem('END')].join('\\n'),
    lines.join('\n    12→'),
  ]) {
    assert.equal(redact(`before ${key}\nand after`), 'before [REDACTED:private-key]\nand after');
  }
});

function assertRedactsMarked(marked: string) {
  const redacted = redact(unmarked(marked));
  assert.equal(redacted.replace(/\[REDACTED:[a-z-]+\]/g, '«»'), marked.replace(/«.*?»/g, '«»'));
  assert.equal(redact(redacted), redacted);
}

function assertRedacts(lines: string) {
  for (const marked of casesOf(lines)) assertRedactsMarked(marked);
}

const asArguments = (command: string) => JSON.stringify({ command, description: 'Try it' });
const settingsOf = (text: string) => [
  text,
  `first\n${text}\n\nlast`,
  text.replaceAll('\n', '\r\n'),
  asArguments(text),
  asArguments(asArguments(text)),
];

for (const [kind, cases] of Object.entries(FORMS)) {
  test(`${kind} is known in a text, with CRLF and in a tool's arguments`, () => {
    for (const marked of cases.flatMap(settingsOf)) assertRedactsMarked(marked);
  });
}

test('code, placeholders and settings that look like those forms stay', () => {
  for (const text of LOOKALIKES.flatMap(settingsOf)) assert.equal(redact(text), text);
});

test('lines are redacted together, and stay as many', () => {
  const lines = ['password:', '  hunter2', pem('BEGIN'), body(64), pem('END'), '', 'API_KEY\u001b[m=abc'];
  const key = '[REDACTED:private-key]';
  const redacted = ['password:', '  [REDACTED:password]', key, key, key, '', 'API_KEY=[REDACTED:secret]'];
  assert.deepEqual(redactLines(lines), redacted);
  assert.deepEqual(redactLines([]), []);
});

test('a key of an object is redacted, and two secret ids stay two', () => {
  assert.deepEqual(redactStrings({ counts: { [TOKENS.jwt]: 1 } }), { counts: { '[REDACTED:jwt]': 1 } });
  const [one, other] = ['1', '2'].map((last) => redactId(TOKENS['github-token'] + last));
  assert.match(one, /^\[REDACTED:github-token\]-[\da-f]{8}$/);
  assert.notEqual(one, other);
  assert.equal(redactId(one), one);
});

test('a literal given to a secret name goes, and only the literal', () => {
  assertRedacts(String.raw`
    export OPENAI_API_KEY=«abc»
    DB_PASSWORD=«p@ss.w0rd!» npm start
    AWS_SECRET_ACCESS_KEY = «wJalr/K7MDENG+bPxRfi»
    GITHUB_TOKEN: «plainword»
    password: «supersecret»
    Log in with password=«swordfish», then wait
    secret=«my_secret_value»
    password = «correct-horse-battery»
    Use password=«hunter2», then log in
    the password is «hunter2»
    const apiKey = '«abc def»';
    const clientSecret: string = "«s3»";
    {"api-key": "«abc»", "user": "me"}
    {"command":"MY_TOKEN=\"«abc»\" make\nls"}
    {"content":"A=1\nSIGNING_KEY=«abc»\nB=2"}
    env['DEPLOY_KEY'] = '«abc»'
    mysql --password=«pw» db
    tool --api-key «abc123» --verbose
    curl -u me:«pw» https://example.com
    https://example.com/?access_token=«abc123»&page=2
    token: «a1b2c3d4e5f6g7h8»
    postgres://app:«p@ss:w»@db.example.com/shop
    redis://:«pw»@localhost
    Authorization: Bearer «abc123.def456»
    "authorization": "Basic «dXNlcjpwYXNz»"`);
});

test('a secret goes whole, whatever its punctuation, and what follows it stays', () => {
  assertRedacts(`
    DB_PASSWORD=«abc&def;g,h)i»
    The password is «Tr0ub4dor&3» now
    API_KEY=«abc»&&npm test
    Uid=sa;Pwd=«Hunter2»;Database=shop
    password: «!Qaz2wsx»
    password: «swordfish» # prod
    password: «MyPassword»
    api_key: «abc123.def456ghi789»
    JWT_SECRET="«my super secret key»"
    password = b"«hunter2»"
    postgres://app:«pa/ss9»@db/shop
    postgres://me@corp.com:«pass9»@db/shop`);
});

test('a name gives its value away in settings, markup and code', () => {
  assertRedacts(`
    OPENAI_API_KEY_2=«abc»
    DB_PASSWORD_PROD=«abc»
    TOKEN=«abcdefgh»
    db_pass=«hunter2»
    "auth": "«dXNlcjpwYXNzd29yZA==»"
    https://maps.example.com/api?key=«${body(32)}»
    <password>«hunter»</password>
    <add key="ApiKey" value="«abc»"/>
    - name: DB_PASSWORD⏎  value: «hunter»
    {"name":"DB_PASSWORD","value":"«hunter»"}
    define('DB_PASSWORD', '«hunter2x»');
    process.env.API_KEY || "«${body(20)}»"
    run \${API_KEY:-«abc»}
    ENV API_KEY «${body(24)}»
    CREATE USER a WITH PASSWORD '«hunter2x»';`);
});

test('a secret that a person types in a sentence goes', () => {
  assertRedacts(`
    Here is my API key: «${body(32)}»
    the key is «${body(32)}» for now
    use this token «${body(40)}»
    the password for staging is «Hunter22x»
    log in with password «Hunter22x»
    **Password:** «Hunter22x»
    | password | «Hunter22x» |`);
});

test('a credential with no telling name goes by its place', () => {
  assertRedacts(`
    mysql -u root -p«hunter» shop
    sshpass -p «hunter» ssh me@host
    docker login -u me -p «hunter»
    redis-cli -a «hunter» ping
    CREATE USER a IDENTIFIED BY '«hunter»';
    git clone https://«${body(40)}»@example.com/a.git
    https://example.com/file?sv=2020&sig=«${body(40)}%3D»&sp=r
    Cookie: theme=dark; session=«${body(32)}»; lang=en
    Authorization: «${body(32)}»
    «sk-abcdefghijklmnopqrstuvwxyz»
    «hvs.${body(60)}»`);
});

test('ordinary code, prose, hashes, ids and paths stay as they are', () => {
  const ordinary = `
    token = next()
    const token = tokens[index];
    let nextToken = scanner.peek
    const apiKey = process.env.API_KEY;
    const { password } = request.body
    password: string;
    self.password = new_password
    accessToken = refreshedToken
    password: form.password,
    login(user=user, password=password)
    secret = await loadSecret(name)
    if (password === confirmation) {
    token = "("
    { key: 'name', primary_key: 'id', max_tokens: 4096 }
    API_KEY=$API_KEY npm test
    NPM_TOKEN: \${{ secrets.NPM_TOKEN }}
    API_KEY=<your-key>
    SSH_KEY=/home/dev/.ssh/id_ed25519
    PWD=/srv/app
    password: "Enter your password"
    The password is wrong, and the secret is safe.
    Error: invalid password: please try again
    Use a Bearer token for this.
    # pass 20
    ssh://git@example.com:22/repo and http://localhost:3000/@vite/client
    commit 21c715db423e7db6bf27b5e709740e9258e393e3 of 01a2aba8-7579-7bc2-b65b-dad09f8fd358
    the task-management-system-configuration-2 module, and sk-learn-compatible-estimators
    npm_config_registry and npm_package_devDependencies_typescript
    secretKey: Uint8Array
    const secret = base64Secret;
    OpenAI(api_key=settings_value)
    next_token = tok
    const STORAGE_KEY = 'cart-items';
    idempotency_key: 01a2aba8-7579-7bc2-b65b-dad09f8fd358
    the cache key is 21c715db423e7db6bf27b5e709740e9258e393e3
    SSH_KEY=keys/deploy.pem
    ['password', 'email']
    isPassword ? "password" : "text"
    print("password: " + pw + " done")
    echo "API_KEY=" >> .env && echo "done"
    Use the --token option, since the password is sha256 hashed.
    Reset password: done
    --- PASS: TestParse_Issue1234 (0.00s)
    http://localhost:3000?email=a@b.com
    mysql -u root -p shop && mkdir -p out
    docker login && docker run -p 80:80 web
    if (line === '${pem('BEGIN')}') return true;`;
  for (const line of ordinary.trim().split(/\n +/)) assert.equal(redact(line), line);
});

test('redacted JSON is still JSON, and redacting twice changes nothing more', () => {
  const piece = fc.constantFrom(
    'password',
    'API_KEY',
    '=',
    ': ',
    ' ',
    '"',
    "'",
    '\\',
    '\n',
    'abc123',
    'http://a:',
    '@h',
    'Bearer ',
    '--token',
    ',',
    '&',
    '>',
    '</',
    'value',
    'Cookie: a=',
    'mysql -p',
    ';Pwd=',
    '\t',
    ...Object.values(TOKENS),
  );
  const form = fc.constantFrom(...Object.values(FORMS).flat().map(unmarked));
  const property = fc.property(fc.array(fc.oneof(piece, piece, form), { maxLength: 12 }), (pieces) => {
    const once = redact(pieces.join(''));
    assert.equal(redact(once), once);
    assert.equal(typeof JSON.parse(redact(JSON.stringify({ text: pieces.join('') }))).text, 'string');
  });
  fc.assert(property, FUZZ);
});

// Work that grew with the square of the input would take hours at this size.
test('half a megabyte of near misses is got through', () => {
  for (const unit of [
    'sk-',
    'eyJ',
    'key=',
    'password="',
    'password=\\',
    '://a:',
    'curl ',
    'Bearer ',
    pem('BEGIN'),
    `${pem('BEGIN')}${'A'.repeat(15)} `,
    'secret=a.',
    'secret=a1,',
    'key>',
    'token value',
    'password for ',
    'mysql ',
    'Cookie: a=',
    'ntn_',
    'echo a ',
    'password:\n',
  ]) {
    const text = unit.repeat(Math.ceil(5e5 / unit.length));
    assert.ok(redact(`${text} ${TOKENS['anthropic-key']}`).endsWith(']'), unit);
  }
});

test('.env-like files are known by name', () => {
  for (const file of ['.env', 'web/.env.local', 'prod.env', 'C:\\app\\.npmrc', 'tls/server.key', '.env.example.local'])
    assert.ok(isSecretFile(file), file);
  for (const file of [
    'src/env.ts',
    '.environment.md',
    'keys/index.js',
    '.env.example',
    'web/.env.local.sample',
    'example.env',
  ])
    assert.ok(!isSecretFile(file), file);
});
