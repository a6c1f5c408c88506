import type { Method } from './requests.ts';

/**
 * A write changes something that lasts. A host finishes it before it leaves, and if the link drops during one,
 * its outcome is read back. A new request doesn't compile until it is listed here.
 */
const effects: Readonly<Record<Method, 'read' | 'write'>> = {
  'memories/addRule': 'write',
  'memories/contribute': 'write',
  'memories/contributeMany': 'write',
  'memories/correct': 'write',
  'memories/disable': 'write',
  'memories/dismissSecret': 'write',
  'memories/enable': 'write',
  'memories/eraseCopy': 'write',
  'memories/excludeWaiting': 'write',
  'memories/forget': 'write',
  'memories/import': 'write',
  // A resume stores its choices.
  'memories/launch': 'write',
  'memories/promote': 'write',
  'memories/remember': 'write',
  'memories/rememberFacts': 'write',
  'memories/removeRule': 'write',
  'memories/reset': 'write',
  'memories/scrub': 'write',
  'memories/set': 'write',
  'memories/setUp': 'write',
  'memories/undo': 'write',
  'memories/update': 'write',
  'memories/use': 'write',

  'memories/changedText': 'read',
  'memories/currentThread': 'read',
  'memories/doctor': 'read',
  'memories/doctorReport': 'read',
  'memories/enablePreview': 'read',
  'memories/entriesAt': 'read',
  'memories/entry': 'read',
  'memories/export': 'read',
  'memories/findProject': 'read',
  'memories/folders': 'read',
  'memories/forgetPreview': 'read',
  'memories/given': 'read',
  'memories/history': 'read',
  'memories/keyLine': 'read',
  'memories/layers': 'read',
  'memories/links': 'read',
  'memories/list': 'read',
  'memories/models': 'read',
  'memories/outline': 'read',
  'memories/overview': 'read',
  'memories/previewRule': 'read',
  'memories/project': 'read',
  'memories/projects': 'read',
  'memories/promotePreview': 'read',
  'memories/promotionTargets': 'read',
  // It spends quota, but saves nothing.
  'memories/proposeFacts': 'read',
  // It is how a lost write is followed up, and is safe to repeat.
  'memories/readBack': 'read',
  'memories/readFile': 'read',
  'memories/recap': 'read',
  'memories/resetPreview': 'read',
  'memories/reviewSharing': 'read',
  'memories/rules': 'read',
  'memories/search': 'read',
  'memories/secrets': 'read',
  'memories/setUpPreview': 'read',
  // Its temporary file goes by itself.
  'memories/stageProgram': 'read',
  'memories/stat': 'read',
  'memories/status': 'read',
  'memories/threadMemories': 'read',
  'memories/threads': 'read',
  'memories/undoPreview': 'read',
  'memories/updatePreview': 'read',
  'memories/useReport': 'read',
  'memories/waitingThreads': 'read',
};

export function isWrite(method: string): boolean {
  return effects[method as Method] === 'write';
}

export function isMethod(name: string): boolean {
  return Object.hasOwn(effects, name);
}
