/** Node 22 calls `node:sqlite` experimental on stderr, which would end up in every command's output. */
export function silenceSqliteWarning(): void {
  const printers = process.listeners('warning');
  process.removeAllListeners('warning').on('warning', (warning) => {
    if (!warning.message.startsWith('SQLite')) for (const print of printers) print(warning);
  });
}
