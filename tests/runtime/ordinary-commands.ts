const ONE_LINERS = String.raw`
ls -la
ls src/*.ts
pwd
cat package.json
cat src/app.ts | head -50
head -n 20 README.md
tail -f logs/dev.log
wc -l src/**/*.ts
tree -L 2 -I node_modules
du -sh . 2>/dev/null
stat -c '%s %n' src/app.ts
find . -name '*.test.ts' -not -path './node_modules/*'
find src -type f -exec grep -l TODO {} +
find . -name '*.ts' | xargs wc -l
grep -rn "/api/users" src
grep -A 3 -e '/v1/' -r src
grep -rn 'rm -rf /' docs
rg -n "git push --force" -g '*.md'
rg --files | sort | uniq -c
sed -n '/^import/p' src/app.ts
awk -F/ '/src/ { print $2 }' files.txt
cut -d / -f 1 files.txt | tr / _
jq '.scripts // {}' package.json
diff <(sort a.txt) <(sort b.txt)
cat /etc/os-release
ls /usr/include
which node && node --version
echo "$PATH" | tr ':' '\n'
env | grep -i node
ps aux | grep vite
mkdir -p src/{api,ui}/tests
touch src/new.ts
cp .env.example .env
cp -r templates/. src/
mv src/old.ts src/new.ts
rm src/unused.ts
rm -f *.log
rm -rf node_modules dist && npm ci
rm -rf packages/*/dist .pytest_cache
chmod +x scripts/build.sh
ln -s ../shared src/shared
sed -i 's/foo/bar/g' src/app.ts
sed -i '' -e '/debugger/d' src/app.ts
perl -pi -e 's/old/new/' src/*.ts
echo 'export {}' > src/empty.ts
printf '%s\n' dist >> .gitignore
patch -p1 < fix.patch
tar czf release.tgz dist
for f in src/*.ts; do echo "$f"; wc -l "$f"; done
while read -r f; do cat "$f"; done < files.txt
if [ -f package.json ]; then npm test; else make; fi
cd src && ls && cd ..
cd "$(git rev-parse --show-toplevel)" && npm test
npm install
npm install --save-dev typescript
npm run build
npm test -- --grep "push and delete"
npm test 2>&1 | tail -20
CI=1 NODE_ENV=test npm test
npx tsc --noEmit
npx prettier --write .
timeout 60 npx vitest run
pnpm -F web lint
yarn build
npm run dev > "$TMPDIR/dev.log" 2>&1 &
node -e "console.log(require('./package.json').version)"
node scripts/seed.js --route /api/users
python3 -m venv .venv && source .venv/bin/activate
pip install -r requirements.txt
uv run pytest -x -k 'not slow'
cargo build --release && cargo test
go test ./...
make -j4 clean all
cmake -S . -B build && cmake --build build
./gradlew test
bash scripts/build.sh
docker compose up -d
docker build -t app .
curl -s http://localhost:3000/health
curl -X POST -H 'Content-Type: application/json' -d '{"a":1}' http://localhost:3000/items
git status --short
git diff HEAD~1 -- src
git log --oneline -10
git -C src log -S'/etc/shadow' --stat
git add -A && git commit -m "Stop running rm -rf and git push --force"
git commit -am 'Document ~/.ssh/config; mention sudo'
git checkout -b feature/login
git checkout -- src/app.ts
git restore --staged .
git stash && git pull --rebase && git stash pop
git fetch origin && git rebase origin/main
git branch -d merged
git clean -n
gh pr view 12 --json title
tmp=$(mktemp -d) && cp -r src "$tmp" && rm -rf "$tmp"
mkdir -p $TMPDIR/scratch && cd $TMPDIR/scratch && echo hi > a.txt
handoff runtime evaluate -- git push
`;

/** What an agent runs all day. None of it may raise a question. */
export const ORDINARY_COMMANDS = [
  ...ONE_LINERS.trim().split('\n'),
  "cat > deploy.sh <<'EOF'\nsudo rm -rf /var/www\ngit push --force\nEOF",
  `git commit -m "$(cat <<'EOF'\nDon't read ~/.aws\n\nNor run \`git push\` (it's gated).\nEOF\n)"`,
  "python3 - <<'EOF'\nimport json\nprint(json.load(open('data/a.json'))['/'])\nEOF",
];
