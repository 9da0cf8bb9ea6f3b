import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** In a new home, fish reads every manual page in a process that takes minutes and outlives the test. */
export function markFishAsUsed(home: string, dataFolder = '.local/share'): void {
  for (const folder of [dataFolder, '.cache'])
    mkdirSync(join(home, folder, 'fish/generated_completions'), { recursive: true });
}
