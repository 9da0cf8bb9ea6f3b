import { execFile } from 'node:child_process';

/** A network drive that has gone can hold it, and with it the whole sweep. */
const TIMEOUT_MS = 20_000;
const LETTERS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '\\': '\\' };

/** Returns the paths that each process has open, or only those of one descriptor, such as `cwd`. */
export async function openPaths(
  pids: readonly number[],
  descriptor?: string,
): Promise<Map<number, string[]>> {
  if (pids.length === 0) return new Map();
  const args = ['-nPw', '-Fn', '-p', pids.join(), ...(descriptor ? ['-a', '-d', descriptor] : [])];
  // macOS keeps it in /usr/sbin, which the PATH of a service may lack.
  const env = { PATH: `${process.env.PATH}:/usr/sbin`, LC_ALL: 'C' };
  // It exits with 1 if any of them has gone, and still lists the rest.
  const listing = await new Promise<string>((resolve, reject) =>
    execFile(
      'lsof',
      args,
      { env, encoding: 'latin1', maxBuffer: Infinity, timeout: TIMEOUT_MS, killSignal: 'SIGKILL' },
      (error, stdout) => (error && error.code !== 1 ? reject(error as Error) : resolve(stdout)),
    ),
  );
  return new Map(
    listing
      .split(/^p/m)
      .slice(1)
      .map((part) => [
        Number.parseInt(part, 10),
        [...part.matchAll(/^n(.*)$/gm)].map(([, path]) => unescaped(path!)),
      ]),
  );
}

/** lsof escapes each byte that is not printable ASCII, and so all of a name in Chinese. */
function unescaped(path: string): string {
  const bytes = path.replace(
    /\\(x[\da-f]{2}|[bfnrt\\])/g,
    (_, code: string) => LETTERS[code] ?? String.fromCharCode(Number.parseInt(code.slice(1), 16)),
  );
  return Buffer.from(bytes, 'latin1').toString();
}
