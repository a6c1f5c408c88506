import { join } from 'node:path';
import { cacheFolder } from '../lib/paths.ts';
import { hasDisplay } from '../lib/shell.ts';
import { installCodeServer } from './code-server.ts';
import { installProgram } from './system-package.ts';

type TestVsCode = { kind: 'desktop'; executable: string } | { kind: 'code-server'; chromium: string };

const desktopVersion = '1.114.0';
const otherBrowsers = [
  'chromium-browser',
  'google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** The VS Code that the workbench suite drives, installed if need be. */
export async function installTestVsCode(): Promise<TestVsCode> {
  const wanted = process.env.TEST_VSCODE;
  if (wanted === 'desktop' || (wanted === undefined && hasDisplay())) {
    try {
      const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
      const executable = await downloadAndUnzipVSCode({
        version: desktopVersion,
        cachePath: join(cacheFolder, 'vscode'),
      });
      return { kind: 'desktop', executable };
    } catch (error) {
      if (wanted) throw error;
      console.log(`Desktop VS Code could not be downloaded (${String(error)}). Using code-server.`);
    }
  }
  const chromium =
    process.env.CHROMIUM ?? installProgram(['chromium', ...otherBrowsers], ['chromium', 'fonts-dejavu-core']);
  installCodeServer();
  return { kind: 'code-server', chromium };
}
