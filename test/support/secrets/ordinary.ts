import { Draw } from './draw.ts';

/** Model-written lines of the kind that memories hold, chosen to resemble secrets. None holds one. */
export const ordinaryLines: readonly string[] = [
  '- Fixed in commit {H40}; the revert is {H7}.',
  '- The token refresh bug came in with {H40}.',
  'thread_id: {uuid}',
  'rollout_path: /home/ana/.codex/sessions/2026/05/04/rollout-2026-05-04T01-15-09-{uuid}.jsonl',
  '- rollout_summaries/2026-09-10T14-03-05-{A4}-{word}_api_key_rotation.md (cwd=/srv/{word}, thread_id={uuid})',
  '- Image pinned to `node@sha256:{H64}`.',
  '- The lockfile has `"integrity": "sha512-{B86}=="` for {word}.',
  '- Cache key: {H40}',
  '- Idempotency-Key: {uuid}',
  '- Host key is SHA256:{B43}.',
  '- Public key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{B43} ana@laptop',
  '- Stripe customer cus_{A14} paid with pi_{A24}; the page uses pk_live_{A24}.',
  '- Request req_{A24} failed in call_{A24}.',
  '- The sheet is https://docs.google.com/spreadsheets/d/1{U43}/edit.',
  '- Pod {word}-api-{H10}-{L5} restarted in namespace `{word}`.',
  '- Set `OPENAI_API_KEY=$OPENAI_API_KEY` and `password=${DB_PASSWORD}` in the unit file.',
  '- `curl -H "Authorization: Bearer $TOKEN" https://api.corp.test/v2/{word}`',
  '- Send `Authorization: Bearer <token>`; Basic authentication is off.',
  '- Use `postgres://user:password@localhost:5432/{word}` as the pattern, or `postgres://app:${PGPASSWORD}@db/app`.',
  '- README shows `api_key = "your-api-key-here"` and `ghp_xxxxxxxxxxxxxxxxxxxx`.',
  '- `token: ${{ secrets.GITHUB_TOKEN }}` and `id-token: write` are needed to publish.',
  '- `password = os.environ["DB_PASSWORD"]`, `token = getToken()` and `secret = config.auth.secret`.',
  '- `apiKey: process.env.{Word}_API_KEY` is read at start.',
  '- The schema has `password: string` and `token?: string`; `password: z.string().min(8)` checks it.',
  '- Password: never ask the user for it.',
  '- The password is stored in 1Password, hashed with argon2id, and rotated every 90 days.',
  '- The password reset flow sends a 6-digit code; the token is valid for 3600s.',
  '- Password must be 12+ characters. Password policy: at least one digit.',
  '- First pass: re-ran the suite. Second pass: {D2} failed, pass={D3} fail=0.',
  '- `max_tokens=4096`, `token_count: {D5}`, `eos_token = "</s>"`, tokenizer: cl100k_base.',
  '- PWD=/srv/{word}/app and `pwd` prints the same.',
  '- Private key: ~/.ssh/id_ed25519; `GOOGLE_APPLICATION_CREDENTIALS=/etc/gcp/{word}-{H6}.json`.',
  '- The file begins with `-----BEGIN OPENSSH PRIVATE' + ' KEY-----`, so convert it first.',
  '- Secret: {word}-tls-prod, mounted from `secretName: {word}-db-credentials`.',
  '- The secret is `arn:aws:secretsmanager:eu-west-1:{D12}:secret:{word}-{A6}`.',
  '- `mysql -u root -p {word}` prompts; `docker run -p 8080:80 -u 1000:1000 {word}` does not.',
  '- `docker login --password-stdin` and `gh auth login --with-token < token.txt`.',
  '- Dev server: http://localhost:5173/@vite/client, remote ssh://git@git.corp.test:2222/{word}.git.',
  '- Uses sk-learn-compatible-estimators, `hf_hub_download_with_retry` and `npm_config_registry`.',
  '- Branch task-{D4}-fix-token-refresh-race; primary key: `{word}_id`, sort key = created_at.',
  '- `fetch(url, { credentials: "same-origin" })`; key={`row-${index}`}.',
  '- Codex wrote `password = [REDACTED_SECRET]` and `token: [REDACTED_SECRET]`.',
  '- Logs show `password=********` and `token=sk-...{A4}`.',
  '- `password=` is read by `login`, and `--password` by the CLI.',
  '- keywords: password, token, api key, oauth2, secret rotation, {word}',
  '- Next page token: {A40}',
  '- 密码是通过环境变量DB_PASSWORD传入的，令牌在30分钟后过期。',
  '- パスワードはbcryptでハッシュ化し、トークンはRedisに保存する。',
  '- 비밀번호는 환경 변수로 전달한다.',
  '- C:\\Users\\ana\\AppData\\Local\\Temp\\{H32}\\build.log has the trace {H32}.',
];

/** At least `length` characters of those lines, with fresh hashes and ids in each. */
export function ordinaryText(length: number, lines = ordinaryLines) {
  const draw = new Draw('ordinary');
  let text = '';
  while (text.length < length) text += `${draw.fill(draw.pick(lines))}\n`;
  return text;
}
