import type { App } from '../app/app.ts';

export function activate(_app: App): void {}
