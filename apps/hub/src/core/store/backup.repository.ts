import type { Database } from '#sqlite';

/** A backup carries the hub's other files in a table that the store itself does not have. */
export function packFiles(backup: Database, files: [name: string, content: Buffer][]): void {
  backup.run('CREATE TABLE backup_files (name TEXT PRIMARY KEY, content TEXT NOT NULL)');
  for (const [name, content] of files)
    backup.run('INSERT INTO backup_files VALUES (?, ?)', name, content.toString('base64'));
}

export function unpackFiles(backup: Database): Record<string, Buffer | undefined> {
  const rows = backup.all<{ name: string; content: string }>('SELECT * FROM backup_files');
  backup.run('DROP TABLE backup_files');
  return Object.fromEntries(rows.map((row) => [row.name, Buffer.from(row.content, 'base64')]));
}

/**
 * Whatever was still to happen in the backup may have happened since. At its next start the hub ends
 * the proposals, the actions and the grants, and their authors are told.
 */
export function markRestored(store: Database): void {
  store.run('UPDATE hub SET was_restored = 1, restored_at = ?', Date.now());
  store.run('UPDATE grants SET was_restored = 1');
  store.run('DELETE FROM jobs');
  store.run(`DELETE FROM tokens WHERE kind IN ('invitation', 'installer', 'link', 'sign-in')`);
}

/** The audit names the first admin, since whoever can use the hub's own account acts as that person. */
export function auditRestore(store: Database, detail: { backup: string; notes: string[] }): void {
  store.run(
    `INSERT INTO audit (at, person, via, event, detail)
     SELECT ?, name, 'restore', 'hub.restored', ? FROM people WHERE role = 'admin' ORDER BY id LIMIT 1`,
    Date.now(),
    JSON.stringify(detail),
  );
}
