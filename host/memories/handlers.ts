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
  'memories/list'({ store, file, all }, call) {
    const scope = scopeFor(call, store);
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
    await scanAhead(call.host, call.signal);
    const stores = storesOf(call.host, call.cwd);
    const outlines = stores.all.map(({ version }) =>
      storeOutlineOf(scopeOf(call.host, stores, version), call.cwd),
    );
    return {
      stores: outlines.filter(
        ({ projects, files }, index) => index === 0 || projects.length + files.length > 0,
      ),
    };
  },

  'memories/project'({ store, project }, call) {
    const scope = scopeFor(call, store);
    const files = scope.snapshot.files.filter(({ role }) => role === 'summary' || role === 'durable');
    const isIt = showsAs(project, scope.known);
    const listing = listingOf(scope, files, (passage) => isIt(passage.project));
    return { ...listing, recaps: recapOutlinesOf(scope, isIt) };
  },

  'memories/entry'({ id }, call) {
    const { store, file } = findPassage(call.host, storesOf(call.host, call.cwd).all, id);
    const scope = scopeFor(call, store);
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

  'memories/given': (_params, { host, cwd }) => givenOf(host, cwd),

  async 'memories/search'({ query, store, everywhere, words, limit }, call) {
    await scanAhead(call.host, call.signal);
    const folders = everywhere ? allFolders(call) : [searchedIn(scopeFor(call, store))];
    return search(call.host, folders, words ? query.trim().split(/\s+/) : [query], limit);
  },

  'memories/links': ({ folder, file }, call) => ({
    links: folder === 'extensions' ? [] : linksIn(call.host, scopeFor(call, folder).snapshot, file),
  }),
};

function scopeFor({ host, cwd }: Call, version?: StoreVersion): Scope {
  return scopeOf(host, storesOf(host, cwd), version);
}

function searchedIn({ store, snapshot, known }: Scope): Searched {
  return { folder: store.version, files: snapshot.files, known };
}

function allFolders(call: Call): Searched[] {
  const stores = storesOf(call.host, call.cwd);
  return [
    ...stores.all.map(({ version }) => searchedIn(scopeOf(call.host, stores, version))),
    {
      folder: 'extensions',
      files: storeFiles(call.host, { root: legacyExtensionsFolder(call.host) }),
      known: knownSecrets(call.host),
    },
  ];
}
