import { type Span, spanOf } from './range.ts';

// Not secrets, but they name a person to whoever the text is shared with.

const homePath =
  /(?<![\w.~/-])(?:file:\/\/\/?)?(?:(?:[A-Z]:|\/mnt\/[a-z]|\/[a-z])[\\/]{1,2}Users[\\/]{1,2}(?:[\p{L}\d._-]{1,40}(?: [\p{L}\d._-]{1,40}){1,2}(?=\\)|[\p{L}\d._-]{0,64}[\p{L}\d])|(?:\/var|\/usr)?\/(?:home|Users)\/[\p{L}\d._-]{0,64}[\p{L}\d]|\/root(?![\w.-]))/gu;
const sharedHome = /[\\/](?:Shared|Public|Default|linuxbrew)$/;

/** Each home folder, such as `/home/ana` or `C:\Users\Ana`, without what follows: `~` can take its place. */
export function findHomePaths(text: string): Span[] {
  return [...text.matchAll(homePath)].filter(([path]) => !sharedHome.test(path)).map(spanOf);
}

const email =
  /(?<![\w.%+-])[\w.%+-]{1,64}@(?<!:\/\/[^\s/]{0,200})(?:[A-Za-z\d-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-])/g;
const notAnAddress = /^git@|@\dx\.\w+$|\.service$/;

export function findEmails(text: string): Span[] {
  if (!text.includes('@')) return [];
  return [...text.matchAll(email)].filter(([address]) => !notAnAddress.test(address)).map(spanOf);
}
