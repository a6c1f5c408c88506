import { pem, type Shape } from './draw.ts';

// Written after the rules, and before they were run on it. If you mend a miss, name it in
// `mendedSince`; or move the whole set into known.ts, and write a new one.
// A model that knew the rules wrote this, so it is no independent sample.

const typed = '{Word}{S1}{word}{D2}';
const simple = '{word}{D4}';

export const heldOutShapes: readonly Shape[] = [
  // Clouds and infrastructure
  ['AWS, configure set', '{B40}', 'aws configure set aws_secret_access_key § --profile ci'],
  ['AWS, CSV row', '{B40}', 'ci-user,AKIA{C16},§'],
  ['Azure service principal', '{A3}8Q~{U34}', 'az login --service-principal -u {uuid} -p § --tenant {uuid}'],
  ['Azure Functions key', '{U54}==', 'x-functions-key: §'],
  ['Google access token', 'ya29.a0{U170}', '- `gcloud auth print-access-token` printed §'],
  ['Hetzner', '{A64}', 'HCLOUD_TOKEN_STAGING=§'],
  ['Scaleway', '{uuid}', 'scw init secret-key=§'],
  ['Backblaze', 'K005{B27}', 'b2 account authorize 005{H22} §'],
  ['Proxmox', '{uuid}', 'Authorization: PVEAPIToken=root@pam!ci=§'],
  ['Consul', '{uuid}', '- The Consul bootstrap token, §, is in the runbook.'],
  ['k3s', 'K10{H64}::server:{H32}', 'K3S_TOKEN=§ sh -'],
  ['WireGuard', '{B43}=', 'PresharedKey = §'],
  ['Pulumi', 'pul-{H40}'],
  ['Helm', typed, 'helm install db bitnami/postgresql --set auth.postgresPassword=§'],
  ['Kubernetes literal', simple, 'kubectl create secret generic db --from-literal=password=§'],
  ['Ansible', typed, 'ansible_become_pass: §'],
  ['Tencent Cloud', '{A32}', '腾讯云的 SecretKey 用的是 §'],
  // Forges, registries and monitoring
  ['GitHub, remote', 'github_pat_11{A20}_{A59}', 'origin https://oauth2:§@github.com/corp/shop.git (fetch)'],
  ['Forgejo', '{H40}', 'tea login add --name work --token §'],
  ['Azure DevOps', '{L52}', '- The PAT that works for the feed is §.'],
  ['Jenkins', '11{H32}', 'java -jar jenkins-cli.jar -auth ana:§ build shop'],
  ['Maven', typed, '<server><username>ci</username><password>§</password></server>'],
  ['Gradle', typed, 'signing.password=§'],
  ['NuGet', 'oy2{L43}', 'dotnet nuget push shop.nupkg -k §'],
  ['Hex', '{H32}', 'HEX_API_KEY=§ mix hex.publish'],
  ['Sonar', 'sqp_{H40}', 'mvn sonar:sonar -Dsonar.login=§'],
  ['Splunk', '{uuid}', '-H "Authorization: Splunk §"'],
  ['InfluxDB', '{U86}==', 'influx write -t § -b metrics'],
  ['PagerDuty', '{H32}', 'routing_key: §'],
  ['Elastic', '{B58}==', 'Authorization: ApiKey §'],
  // Chat, mail and webhooks
  ['Slack app', 'xapp-1-A{C10}-{D13}-{H64}'],
  ['Mattermost webhook', '{L26}', 'https://chat.corp.test/hooks/§'],
  ['Google Chat webhook', '{U43}', 'https://chat.googleapis.com/v1/spaces/AAAA{A7}/messages?token=§'],
  ['WeCom webhook', '{uuid}', 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=§'],
  ['Matrix', 'syt_YW5h_{W20}_{A6}'],
  ['Pushover', '{L30}', 'curl -F "token=§" -F "message=done" https://api.pushover.net/1/messages.json'],
  ['Gmail app password', '{L4} {L4} {L4} {L4}', 'EMAIL_HOST_PASSWORD = "§"'],
  ['Postmark', '{uuid}', 'X-Postmark-Server-Token: §'],
  ['Twilio, client', '{H32}', 'client = Client("AC{H32}", "§")'],
  ['LINE', '{B170}=', 'チャネルアクセストークンは § です'],
  // Payments
  ['Stripe, listen', 'whsec_{H64}', '> Ready! Your webhook signing secret is § (^C to quit)'],
  ['Adyen', 'AQE{B150}', 'config.apiKey = "§";'],
  ['Razorpay', '{A24}', 'key_id: rzp_live_{A14}, key_secret: §'],
  ['Mollie', 'live_{A30}'],
  ['WeChat Pay', '{A32}', '微信支付 APIv3 密钥设为 §'],
  ['Binance', '{A64}', '- The bot trades with § as its secret.'],
  // AI
  ['OpenAI, constructor', 'sk-svcacct-{U150}', 'new OpenAI({ apiKey: "§" })'],
  ['Azure OpenAI', '{A84}', '-H "api-key: §"'],
  ['Mistral', '{A32}', '- Mistral works with § but is rate limited.'],
  ['Cohere', '{A40}', 'co = cohere.Client("§")'],
  ['Zhipu', '{H32}.{A16}', '智谱的 key 换成了 §'],
  ['ElevenLabs', 'sk_{H48}', 'xi-api-key: §'],
  ['Deepgram', '{H40}', 'Authorization: Token §'],
  ['fal', '{uuid}:{H32}', 'export FAL_KEY="§"'],
  ['MCP server', '{U32}', '[mcp_servers.search.env]\nBRAVE_API_KEY = "§"'],
  // Keys and JWTs
  ['Key in YAML', pem('OPENSSH').replaceAll('\n', '\n    '), '  sshKey: |\n    §'],
  ['Key in .env', pem('').replaceAll('\n', '\\n'), 'FIREBASE_PRIVATE_KEY="§"'],
  ['age', 'AGE-SECRET-KEY-1{C58}'],
  ['Wallet key', '0x{H64}', 'forge script Deploy --private-key §'],
  [
    'JWT in a fragment',
    'eyJhbGciOi{U26}.eyJpc3Mi{U180}.{U43}',
    'http://localhost:3000/#access_token=§&type=magiclink',
  ],
  ['TOTP', '{C32}', 'otpauth://totp/shop:ana?secret=§&issuer=shop'],
  // URLs, headers and flags
  ['ClickHouse', typed, 'clickhouse://default:§@ch.corp.test:9440/logs?secure=true'],
  ['RTSP', simple, 'ffplay rtsp://admin:§@192.168.1.64:554/stream1'],
  ['ODBC', typed, 'Driver={ODBC Driver 18};Server=db;Uid=sa;Pwd=§;'],
  ['libpq', simple, 'psql "host=db user=shop password=§ sslmode=require"'],
  ['requests', typed, 'requests.get(url, auth=("ana", "§"))'],
  ['smbclient', simple, 'smbclient //nas/share -U ana%§'],
  ['RabbitMQ', typed, 'rabbitmqctl add_user shop §'],
  ['nmcli', simple, 'nmcli dev wifi connect Office password §'],
  ['xfreerdp', typed, 'xfreerdp /v:10.0.0.8 /u:Administrator /p:§'],
  // Passwords
  ['WordPress', typed, "define( 'DB_PASSWORD', '§' );"],
  ['Django test', typed, 'User.objects.create_superuser("ana", password="§")'],
  ['PowerShell', typed, '$pw = ConvertTo-SecureString "§" -AsPlainText -Force'],
  ['Numbered setting', simple, 'DB_PASSWORD_REPLICA_2=§'],
  ['Table', typed, '| Grafana | admin | § |'],
  ['Sentence, sign in', typed, '- To reach the dashboard, sign in as qa@corp.test with §.'],
  ['Sentence, aside', simple, '- The NAS password (the user typed it: §) expires in May.'],
  ['Sentence, pair', simple, '- Test account: demo / §'],
  ['Chinese, pair', simple, '测试账号 admin，密码 §'],
  ['Japanese, changed', typed, '管理者のパスワードは先週§に変更された'],
  ['Korean', simple, 'DB 비밀번호는 §입니다'],
  ['Italian', typed, '- La password del database è §'],
];

/** Missed when the set was first run, and mended since. The benchmark goes on counting them as missed. */
export const mendedSince: readonly string[] = [];

export const heldOutOrdinaryLines: readonly string[] = [
  '- `PASSWORD_ENCODER=bcrypt`, `PASSWORD_COST=12` and `PASSWORD_RESET_WINDOW=15m` are the defaults.',
  '- `secret_store=aws`, `token_source=header` and `api_key_location=query` in gateway.ini.',
  '- The user asked that login errors never say which of e-mail or password was wrong.',
  '- Auth callback broke at commit {H40}; reverted in {H7}.',
  '- Token cache entries look like `tok:{uuid}` and live for 3600s.',
  '- The admin panel needs Node>=20 && pnpm@9; run `pnpm -F Admin2 dev`.',
  '- Root layout wraps `<ThemeProvider>` around `<AuthGate v2>`.',
  '- Credential helper: osxkeychain on the Mac, manager-core on Windows11.',
  '- Secrets scanning tool: gitleaks 8.{D2}.{D1}, config in .gitleaks.toml.',
  '- Passwordless sign-in uses WebAuthn; the AAGUID of the test key is {uuid}.',
  '- Account deletion job: `DeleteAccountJob#perform`, queue low_priority.',
  '- The private key format must be PKCS8, not PKCS1: `openssl pkcs8 -topk8`.',
  '- Token budget per request: 128000; model: gpt-4o-2024-08-06.',
  '- Login latency p95 fell from {D3}ms to {D2}ms (-{D2}%) after the index.',
  '- The access key belongs to arn:aws:iam::{D12}:user/Deploy-CI2.',
  '- Authentication spec: RFC6749§4.1, with PKCE (S256).',
  '- Secret Santa app, Firebase project {word}-{H5}, app id 1:{D12}:web:{H22}.',
  '- `cache_key_prefix=v{D1}` and `key_column=order_id` are in etl.yaml.',
  '- Unlocking the Terraform state: `terraform force-unlock {uuid}`.',
  '- The username regex is `[A-Za-z0-9_]{3,20}$`; reserved: admin, root.',
  '- 登录超时改为30分钟，见 AuthConfig.java 第{D3}行。',
  '- パスワード再設定メールの件名は ResetMail2026 テンプレートで管理する。',
  '- 로그인 API는 v3이고 토큰 만료는 24h이다.',
];
