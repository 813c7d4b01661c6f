// One case a line, with each secret between « and ». `⏎` is a line break and `⇥` a tab. Every value is made up.

/** Tokens are put together with this, so that no scanner takes a test for a leak. */
export const body = (length: number) => 'Zq7Xw2Kp9Lm4'.repeat(20).slice(0, length);
const CODE = body(32);
const HEX = '9f2c41d7e0b85a36'.repeat(2);
const TICK = '`';

export function casesOf(lines: string) {
  return lines
    .trim()
    .split(/\n +/)
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('⇥', '\t'));
}

export const unmarked = (marked: string) => marked.replace(/[«»]/g, '');

export const FORMS = {
  'a value below its name': casesOf(`
    password:⏎  «hunter»⏎user: me
    db:⏎  password:⏎    "«two words»"⏎  port: 5432
    api_key: >-⏎  «${CODE}»⏎name: shop
    client_secret: |⏎  «${CODE}»⏎  «${CODE}»⏎name: shop
    const apiKey =⏎  '«${CODE}»';
    {⏎  "password":⏎    "«hunter»"⏎}
    SECRET_KEY = (⏎    "«${CODE}»"⏎    "«${CODE}»"⏎)
    Here is my API key:⏎«${CODE}»
    Your new token is:⏎⏎    «${HEX}»⏎⏎Keep it safe.
    token:⏎  «3f2b8c1e-7a4d-4e9b-b6c2-1d5e8f0a9c37»
    the password for staging:⏎«Hunter22x»
    Password:⏎«Tr0ub4dor&3»
    API_KEY=⏎«${CODE}»
    token:⏎${TICK.repeat(3)}⏎«${CODE}»⏎${TICK.repeat(3)}
    <password>⏎  «hunter»⏎</password>
    <key>APIToken</key>⏎<string>«${CODE}»</string>
    args:⏎  - --password⏎  - «hunter»
    Authorization: Bearer⏎  «${CODE}»
    +  password:⏎+    «hunter2»
    7→  password:⏎     8→    «hunter2»`),
  'a value after a line continuation': casesOf(String.raw`
    export API_TOKEN=\⏎«${CODE}»
    export DB_PASSWORD=\⏎  "«hunter»"
    deploy --password \⏎  «hunter2» \⏎  --verbose
    deploy --api-key ${TICK}⏎  «${CODE}»
    mysql -u root \⏎  -p«hunter» \⏎  shop
    curl https://example.com \⏎  -u \⏎  me:«hunter»
    curl -H "Authorization: Bearer \⏎  «${CODE}»"
    docker login \⏎  -u me \⏎  -p «hunter»
    ENV A=1 \⏎    DB_PASSWORD=«hunter» \⏎    B=2
    API_KEY=«${CODE}»\⏎«${CODE}»`),
  'a telling word anywhere in a name': casesOf(`
    API_KEY_OPENWEATHER=«${HEX}»
    DB_PW=«hunter»
    db_pw: «hunter»
    PASS=«hunter»
    ansible_become_pass=«hunter»
    db_password_primary: «hunter»
    api_key_openweather: «abc123def»
    dbPw = "«hunter2x»"
    ADMIN_PWD=«hunter»
    MYSQL_PWD=«hunter» mysql shop
    client-key-data: «${CODE}==»
    SECRET_KEY_BASE=«${HEX}»
    PASSWORD_ADMIN=«hunter»
    TOKEN_GITHUB=«${CODE}»
    KEY_MAPBOX=«${CODE}»
    SECRET_FOR_WEBHOOKS=«swordfish»
    SMTP_PASS_MAILGUN=«Hunter22x»
    apiKeyStripe: '«${CODE}»'
    "passwordForAdmin": "«Hunter22x»"
    spring.datasource.password.primary=«Hunter22x»
    X-Api-Key-Internal: «${CODE}»
    PRIVATE-TOKEN: «${CODE}»
    GH_PAT=«${CODE}»
    APIKEY=«${CODE}»
    DBPASS=«Hunter22x»
    SSHPASS=«Hunter22x» sshpass -e ssh host
    REDISCLI_AUTH=«Hunter22x»
    WIFI_PSK=«hunter»
    AUTH_SALT=«${CODE}»
    BASIC_AUTH=«admin:Hunter22x»
    $env:API_KEY_MAPS = "«${CODE}»"
    os.environ["TOKEN_SLACK"] = "«${CODE}»"
    aws configure set aws_secret_access_key «${CODE}/x»`),
  'a connection string': casesOf(`
    Server=db;Database=shop;User Id=sa;Password=«hunter»;Encrypt=true
    Server=db;Uid=sa;Pwd=«hunter»;
    Server=db;UID=sa;PWD=«Hunter2x»;Database=shop
    Server=db; User Id=sa; Password=«my_pass»; Encrypt=true
    Server=db;Password=«two words»;Encrypt=true
    Driver={ODBC Driver 18};Uid=sa;Pwd={«a;b c»};
    Data Source=db;Password=«Hunter2x»;Initial Catalog=shop
    AccountName=shop;AccountKey=«${CODE}+/x==»;EndpointSuffix=core.example.net
    Endpoint=sb://shop.example.net/;SharedAccessKeyName=Root;SharedAccessKey=«${CODE}=»
    cache.example.net:6380,password=«${CODE}=»,ssl=True
    host=db user=app password=«hunter» dbname=shop
    jdbc:postgresql://db/shop?user=app&password=«hunter»&ssl=true
    jdbc:sqlserver://db;user=sa;password=«Hunter2x»;
    jdbc:oracle:thin:app/«hunter»@db:1521/shop
    app:«hunter»@tcp(db:3306)/shop
    mongodb+srv://app:«p%40ss»@cluster.example.net/shop
    amqps://app:«p#ss?1»@queue.example.net
    https_proxy=me:«hunter»@proxy.example.net:8080
    SENTRY_DSN=https://«${HEX}»@o1.ingest.example.net/2`),
  'a signed address': casesOf(`
    /file?sv=2020&sig=«${CODE}%3D»&sp=r
    /api/run?code=«${CODE}==»
    ?sig=«${CODE}»
    SAS=sv=2020&sig=«${CODE}%2B»
    sig=«${CODE}%3D»&se=2030-01-01
    SharedAccessSignature sr=shop&sig=«${CODE}%3D»&se=1
    <a href="/f?a=1&amp;sig=«${CODE}»">
    /f?X-Amz-Expires=60&X-Amz-Signature=«${HEX}»
    /f?X-Amz-Security-Token=«${CODE}»&a=1
    /f?Expires=1&Signature=«${CODE}~_»&Key-Pair-Id=K1`),
  'a credential file': casesOf(`
    machine api.example.com login me password «hunter»
    machine api.example.com⏎  login me⏎  password «hunter»⏎
    db.example.com:5432:shop:app:«hunter»
    machine api.example.com password «hunter»
    db:25060:shop:app:«hunter»
    me,«AKIA${body(16).toUpperCase()}»,«${body(40)}»
    password: «correct horse battery staple»⏎user: me
    SMTP_PASS=«abcd efgh ijkl mnop»⏎SMTP_PORT=25
    localhost:*:*:postgres:«hunter»⏎
    [client]⏎user=root⏎password=«hunter»⏎
    [default]⏎aws_secret_access_key = «${CODE}»⏎aws_session_token = «${CODE}»
    [pypi]⏎username = me⏎password = «hunter»⏎
    //registry.example.com/:_authToken=«${HEX}»
    //registry.example.com/:_password=«aHVudGVy»
    _auth=«bWU6aHVudGVyMg==»
    {"auths":{"example.com":{"auth":"«bWU6aHVudGVyMg==»"}}}
    https://me:«hunter»@git.example.com
    github.com:⏎  oauth_token: «${CODE}»
    requirepass «hunter»
    me:«$apr1$abcdefgh$${body(22)}»
    [Interface]⏎PrivateKey = «${CODE}=»⏎PresharedKey = «${CODE}=»
    kind: Secret⏎data:⏎  url: «aHVudGVy»⏎  other: «aHVudGVy»⏎type: Opaque
    data:⏎  url: «aHVudGVy»⏎kind: Secret
    Private-Lines: 1⏎«${CODE}»⏎Private-MAC: 1`),
  "a program's password option": casesOf(`
    mysqldump -h db -uroot -p'«two words»' shop
    docker exec db mysql -uroot -p«hunter» -e "select 1"
    mongosh -u app -p «hunter» shop
    sqlcmd -S .\\SQLEXPRESS -U sa -P «hunter»
    sqlplus app/«hunter»@db
    ldapsearch -x -D cn=admin -w «hunter»
    az login --service-principal -u app -p «hunter»
    helm registry login example.com -u me -p «hunter»
    curl --user me:«hunter» https://example.com
    curl -sSu "me:«hunter»" https://example.com
    wget --http-password=«hunter» https://example.com
    smbclient //host/share -U me%«hunter»
    openssl pkcs12 -export -passout pass:«hunter»
    keytool -list -storepass «hunter»
    gpg --batch --passphrase «hunter» -d a.gpg
    ssh-keygen -t ed25519 -N "«hunter»"
    unzip -P «hunter» a.zip
    7z x -p«hunter» a.7z
    htpasswd -b .htpasswd me «hunter»
    redis-cli -h db --pass «hunter» ping
    kubectl create secret generic db --from-literal=url=«hunter»
    gh secret set DEPLOY --body "«hunter»"
    java -Ddb.password=«hunter» -jar app.jar
    ConvertTo-SecureString "«hunter»" -AsPlainText -Force
    ALTER ROLE app WITH PASSWORD '«hunter»';
    net use Z: /user:me «hunter»
    get(url, auth=("me", "«hunter»"))
    source.setPassword("«hunter»");
    run(["sshpass", "-p", "«hunter»", "ssh"])`),
  'a secret on standard input': casesOf(String.raw`
    echo «hunter» | docker login -u me --password-stdin
    echo -n "«two words»" | helm registry login example.com --password-stdin
    printf '%s' '«hunter»' | podman login --password-stdin example.com
    printf "%s\n" «hunter»|sudo docker login --password-stdin
    echo «hunter» \⏎  | docker login \⏎  --password-stdin
    cat <<EOF | docker login --password-stdin⏎«hunter»⏎EOF
    Write-Output "«hunter»" | docker login --password-stdin
    echo «hunter» | gh auth login --with-token
    echo '«hunter»' | sudo -S apt update
    echo "«me:hunter»" | sudo chpasswd
    docker login -u me --password-stdin <<< "«hunter»"
    docker login --password-stdin -u me <<EOF⏎«hunter»⏎EOF`),
  'a tab': casesOf(`
    password:⇥«hunter»
    API_KEY⇥=⇥"«abc»"
    ⇥API_KEY=«abc»
    ⇥⇥Password:⇥"«hunter»",
    password⇥«hunter»
    DB_PASSWORD⇥«Hunter22x»
    api_key⇥«${CODE}»
    deploy --token⇥«abc123»
    mysql⇥-p«hunter»
    Authorization:⇥Bearer⇥«${CODE}»
    a⇥«ghp_${body(36)}»`),
};

/** What stands near those forms, and holds no secret. */
export const LOOKALIKES = casesOf(`
    UPDATE jobs SET done = 1 WHERE claim_token = ? AND id = ?
    UPDATE users SET password = $1, api_key = :api_key, secret = %s
    const BASKETS_KEY = "orchard.view.baskets";
    digest_token = :crypto.hash(:sha256, raw)
    export ANTHROPIC_API_KEY=sk-ant-...
    export GH_TOKEN="github_pat_xxxx"
    API_KEY=your_api_key
    "client_secret": "REDACTED"
    eyJhbGciOiJub25lIn0.REDACTED.REDACTED
    : "\${APP_PASSWORD:?Set it first}"
    TokenSet{AccessToken: "fresh-tok"}
    Config{APIKey: "test-key"}
    AccessTokenType = "urn:example:token-type:access"
    get an API key: https://example.com/docs/keys
    PASSWORD_MIN_LENGTH=12
    TOKEN_URL=https://example.com/oauth/token
    API_KEY_HEADER=X-Api-Key
    SECRET_NAME=shop-prod-db
    DB_PASSWORD_FILE=/run/secrets/db
    KEYBOARD_LAYOUT=us
    AUTHOR=somebody
    PATH=/usr/bin:/bin
    PWD=/workspace/shop
    password:⏎  type: string
    if not password:⏎    return None
    API_KEY=⏎DEBUG=true
    Password:⏎Sorry, try again.
    secrets:⏎  - db_password
    kind: ConfigMap⏎data:⏎  mode: fast
    main.go:5432:3:undefined:thing
    echo "$TOKEN" | docker login --password-stdin
    echo $(cat token) | gh auth login --with-token
    echo done | tee log
    mysql -p"$DB_PASSWORD" shop
    docker run -p 5432:5432 -u 1000:1000 postgres
    apiKey: "OPENROUTER_API_KEY"
    API_TOKEN: "shop.settings.apiKey",
    PASS=0
    chars_per_token: 4.0
    --pass: #34d399;
    **Secret Management:** rotate them
    --api-key requires a model
    password: the one that the user chose
    user⇥password⇥email
    sig=signature(fn)`);
