import { legacyExtensionsFolder, storeFiles } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import type { Call, Handlers } from '../core/handlers.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { Failure } from '../protocol/failure.ts';
import type { memoriesRequests } from '../protocol/memories.ts';
import { knownSecrets, scanAhead } from '../secrets/known.ts';
import { snapshotOf } from './file-cache.ts';
import { givenOf } from './given.ts';
import { linksIn } from './links.ts';
import { listingOf, mainFilesOf } from './listing.ts';
import { findPassage, projectIn } from './passages.ts';
import { recapsOf } from './recaps.ts';
import { type Scope, scopeOf } from './scope.ts';
import { search, type Searched } from './search.ts';
import { noticesOf, recapOutlinesOf, showsAs, storeOutlineOf } from './store-outline.ts';

export const handlers: Handlers<typeof memoriesRequests> = {
  async 'memories/list'({ store, file, all }, call) {
    const scope = await scopeFor(call, store);
    const { files } = scope.snapshot;
    if (file !== undefined)
      return {
        ...listingOf(
          scope,
          files.filter((entry) => entry.file === file),
        ),
        notices: [],
      };
    return { ...listingOf(scope, all ? files : mainFilesOf(scope)), notices: noticesOf(scope) };
  },

  async 'memories/outline'(_params, call) {
    const outlines = (await allScopes(call)).map((scope) => storeOutlineOf(scope, call.cwd));
    return {
      stores: outlines.filter(
        ({ projects, files }, index) => index === 0 || projects.length + files.length > 0,
      ),
    };
  },

  async 'memories/project'({ store, project }, call) {
    const scope = await scopeFor(call, store);
    const files = scope.snapshot.files.filter(({ role }) => role === 'summary' || role === 'durable');
    const isIt = showsAs(project, scope.known);
    const listing = listingOf(scope, files, (passage) => isIt(passage.project));
    return { ...listing, recaps: recapOutlinesOf(scope, isIt) };
  },

  async 'memories/entry'({ id }, call) {
    const { store, file } = findPassage(call.host, storesOf(call.host, call.cwd).all, id);
    const scope = await scopeFor(call, store);
    const files = scope.snapshot.files.filter((entry) => entry.file === file);
    const [entry] = listingOf(scope, files, (candidate) => candidate.id === id).memories;
    if (!entry) throw new Failure({ code: 'memory-not-found', id });
    return { entry };
  },

  'memories/recap'({ threadId }, { host, cwd }) {
    const recaps = storesOf(host, cwd).all.flatMap((store) => {
      const snapshot = snapshotOf(host, store);
      const recap = recapsOf(host, snapshot).byThread.get(threadId);
      return recap
        ? { store: store.version, file: recap.file, project: projectIn(host, snapshot, recap.project) }
        : [];
    });
    return { recap: recaps[0] ?? null };
  },

  async 'memories/given'(_params, { host, cwd, signal }) {
    await scanAhead(host, signal);
    return givenOf(host, cwd);
  },

  async 'memories/search'({ query, store, everywhere, words, limit }, call) {
    const folders = everywhere ? await allFolders(call) : [searchedIn(await scopeFor(call, store))];
    return search(call.host, folders, words ? query.trim().split(/\s+/) : [query], limit);
  },

  'memories/links'({ folder, file }, { host, cwd }) {
    const store = storesOf(host, cwd).all.find(({ version }) => version === folder);
    return { links: store ? linksIn(host, snapshotOf(host, store), file) : [] };
  },
};

async function scopeFor({ host, cwd, signal }: Call, version?: StoreVersion): Promise<Scope> {
  await scanAhead(host, signal);
  return scopeOf(host, storesOf(host, cwd), version);
}

async function allScopes({ host, cwd, signal }: Call): Promise<Scope[]> {
  await scanAhead(host, signal);
  const stores = storesOf(host, cwd);
  return stores.all.map(({ version }) => scopeOf(host, stores, version));
}

function searchedIn({ store, snapshot, known }: Scope): Searched {
  return { folder: store.version, files: snapshot.files, known };
}

async function allFolders(call: Call): Promise<Searched[]> {
  return [
    ...(await allScopes(call)).map(searchedIn),
    {
      folder: 'extensions',
      files: storeFiles(call.host, { root: legacyExtensionsFolder(call.host) }),
      known: knownSecrets(call.host),
    },
  ];
}
