import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { withoutOurVariables } from '#config';

/** This is long enough to check out a very large repository. */
const TIMEOUT_MS = 600_000;

/** Gives its output, or rejects with its complaint. */
export function outputOf([file, ...args]: string[], input?: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      file!,
      args,
      { env: withoutOurVariables(process.env), timeout: TIMEOUT_MS, maxBuffer: Infinity },
      (error, stdout, stderr) =>
        error
          ? reject(new Error(`${file} ${args.join(' ')} failed: ${stderr.trim() || error.message}`))
          : resolve(stdout),
    );
    child.stdin?.on('error', () => {}).end(input);
  });
}

export function succeeds(command: string[]): Promise<boolean> {
  return outputOf(command).then(
    () => true,
    () => false,
  );
}

export function versionOf(
  [file, ...args]: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const options = {
      env,
      cwd: homedir(),
      timeout: 20_000,
      killSignal: 'SIGKILL',
    } as const;
    execFile(file!, [...args, '--version'], options, (_, stdout, stderr) =>
      resolve(/\d+\.\d+[\w.+-]{0,40}/.exec(stdout || stderr)?.[0].slice(0, 100)),
    ).stdin?.end();
  });
}
