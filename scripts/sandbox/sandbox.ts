import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { cacheFolder } from '../lib/paths.ts';
import { until } from '../lib/until.ts';
import { CodexDriver, type ThreadParams } from './codex-driver.ts';
import { codex, type StoreVersion } from './codex-package.ts';
import { carrierPrompt, type ScriptedModel } from './model.ts';
import { providerToml, sandboxEnv, settingsToml, type ConfigOptions } from './sandbox-config.ts';

/** `memories` is the database of the home's store. */
type DatabaseName = 'state' | 'memories' | 'history' | `${string}.sqlite`;
type SqlValue = string | number | null;
export type Row = Record<string, SqlValue>;

interface NewThread {
  cwd?: string;
  /** Over 6 makes it ready for extraction, and over 240 too old. */
  idleHours?: number;
  name?: string;
  archived?: boolean;
  /** Overrides such as `{ 'memories.generate_memories': false }`. */
  config?: Record<string, unknown>;
  /** More parameters of `thread/start`. */
  params?: ThreadParams;
}

const globalJob = "kind = 'memory_consolidate_global'";

/** A throwaway Codex home and project, with the real Codex at work in them. */
export class Sandbox {
  /** Holds all the rest, and is `$HOME` to what runs in the sandbox. */
  readonly root: string;
  /** `$CODEX_HOME`. */
  readonly path: string;
  readonly project: string;
  readonly configPath: string;
  readonly store: StoreVersion;
  readonly storeRoot: string;
  readonly env: Record<string, string>;
  readonly model: ScriptedModel;
  readonly #cleanups: (() => unknown)[] = [];

  constructor(model: ScriptedModel, options: ConfigOptions & { parent?: string; project?: string } = {}) {
    const { parent = join(cacheFolder, 'homes'), project = 'project' } = options;
    mkdirSync(parent, { recursive: true });
    this.model = model;
    this.root = realpathSync(mkdtempSync(join(parent, 'h')));
    this.path = join(this.root, '.codex');
    this.project = this.addProject(project);
    this.configPath = join(this.path, 'config.toml');
    this.store = options.store ?? codex.stores[0];
    this.storeRoot = join(this.path, this.store === 'v1' ? 'memories' : 'memories_v2');
    this.env = sandboxEnv(this.root, this.path, model.url);
    this.writeConfig(settingsToml(options, this.project));
  }

  addProject(name: string): string {
    mkdirSync(join(this.root, name), { recursive: true });
    return join(this.root, name);
  }

  /** Replaces config.toml with the scripted provider's keys and then this text. */
  writeConfig(toml: string): void {
    this.write(this.configPath, providerToml(this.model.url) + toml);
  }

  /** A relative path is in the store. */
  read(file: string): string {
    return readFileSync(resolve(this.storeRoot, file), 'utf8');
  }

  /** A relative path is in the store. Missing folders are made. */
  write(file: string, content: string | Uint8Array): void {
    const path = resolve(this.storeRoot, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }

  databasePath(name: DatabaseName): string {
    const files: Record<string, string> = {
      state: 'state_5.sqlite',
      history: 'thread_history_1.sqlite',
      memories: this.store === 'v1' ? 'memories_1.sqlite' : 'memories_v2_1.sqlite',
    };
    return join(this.path, files[name] ?? name);
  }

  withDatabase<T>(name: DatabaseName, use: (database: DatabaseSyncInstance) => T): T {
    const path = this.databasePath(name);
    if (!existsSync(path)) throw new Error(`Codex has not made ${path} yet.`);
    const database = new DatabaseSync(path, { timeout: 30_000 });
    try {
      return use(database);
    } finally {
      database.close();
    }
  }

  /** Reads or writes one of Codex's databases. */
  sql(name: DatabaseName, statement: string, ...values: SqlValue[]): Row[] {
    const rows = this.withDatabase(name, (database) => database.prepare(statement).all(...values) as Row[]);
    return rows.map((row) => Object.fromEntries(Object.entries(row)));
  }

  threadRow(threadId: string): Row {
    const [row] = this.sql('state', 'select * from threads where id = ?', threadId);
    if (!row) throw new Error(`Codex has no thread ${threadId}.`);
    return row;
  }

  /** Starts a Codex that stays up until it is closed or the sandbox goes. */
  startCodex(): Promise<CodexDriver> {
    const driver = new CodexDriver(this.env, this.project);
    this.defer(() => driver.close());
    return driver.initialize();
  }

  async withCodex<T>(use: (driver: CodexDriver) => Promise<T>): Promise<T> {
    const driver = await this.startCodex();
    try {
      return await use(driver);
    } finally {
      await driver.close();
    }
  }

  /** A finished thread, one turn a message. Its Codex has memories off, so it gets no summary and mines nothing. */
  async addThread(messages: string | string[], options: NewThread = {}): Promise<string> {
    const { cwd = this.project, idleHours, name, archived, config, params } = options;
    const threadId = await this.withCodex(async (driver) => {
      const id = await driver.startThread({
        cwd,
        config: { 'features.memories': false, ...config },
        ...params,
      });
      for (const message of [messages].flat()) await driver.turn(id, message);
      if (name !== undefined) await driver.request('thread/name/set', { threadId: id, name });
      if (archived) await driver.archive(id);
      return id;
    });
    if (idleHours !== undefined) this.age(threadId, idleHours);
    return threadId;
  }

  /** Moves a thread's last activity to that many hours ago. */
  age(threadId: string, idleHours: number): void {
    const at = Math.round(Date.now() - idleHours * 3_600_000);
    const times = ['updated_at', 'recency_at', 'created_at'].map(
      (column) => `${column} = ${Math.floor(at / 1000)}, ${column}_ms = ${at}`,
    );
    this.sql('state', `update threads set ${times.join()} where id = ?`, threadId);
    utimesSync(String(this.threadRow(threadId).rollout_path), new Date(at), new Date(at));
  }

  /** Ends the hours that Codex waits between consolidations. */
  liftConsolidationWait(): void {
    if (!existsSync(this.databasePath('memories'))) return;
    this.sql('memories', `update jobs set finished_at = 1, retry_at = null where ${globalJob}`);
  }

  /** Has Codex extract every ready thread and consolidate, and waits until that has succeeded or failed. */
  runPipeline(overrides: Record<string, unknown> = {}): Promise<void> {
    return this.withCodex(async (driver) => {
      this.liftConsolidationWait();
      const config = {
        'memories.generate_memories': false,
        'memories.max_rollouts_per_startup': 128,
        ...overrides,
      };
      const carrier = await driver.startThread({ config });
      await driver.turn(carrier, carrierPrompt);
      // Codex 0.153 may find its database locked by the pipeline that has just begun.
      await until('the carrier to be deleted', () =>
        driver.request('thread/delete', { threadId: carrier }).then(
          () => true,
          (error: unknown) => (String(error).includes('database is locked') ? false : Promise.reject(error)),
        ),
      );
      const ended = `select 1 from jobs where ${globalJob} and worker_id = ? and status in ('done', 'error')`;
      await until(
        'a consolidation. Codex skips it while memories are off or the lock is taken',
        () => existsSync(this.databasePath('memories')) && this.sql('memories', ended, carrier).length > 0,
      );
    });
  }

  /** A thread for each fact, which Codex then extracts and consolidates. */
  async remember(...facts: string[]): Promise<string[]> {
    const threadIds: string[] = [];
    for (const fact of facts) threadIds.push(await this.addThread(fact, { idleHours: 7 }));
    await this.runPipeline();
    return threadIds;
  }

  /** The summary that Codex sends to the model for a new thread now. Nothing is stored or mined. */
  nextSummary(cwd = this.project): Promise<string | undefined> {
    return this.withCodex(async (driver) => {
      const threadId = await driver.startThread({ cwd, ephemeral: true });
      await driver.turn(threadId, 'What do you remember?');
      const request = this.model.of('turn').findLast((turn) => turn.threadId === threadId);
      if (!request) throw new Error('The turn never reached the scripted model.');
      return request.summary;
    });
  }

  /** Runs when the sandbox goes, latest first, before its files are removed. */
  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  async dispose(): Promise<void> {
    this.model.close();
    for (const cleanup of this.#cleanups.splice(0).toReversed()) await cleanup();
    await rm(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}
