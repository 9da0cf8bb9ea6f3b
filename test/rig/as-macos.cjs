// Preloaded into `agentmesh` on Linux, this makes it take the paths that it takes on macOS. It stands
// in for two things that Linux lacks: the kernel's KERN_PROCARGS2, and the file events of FSEvents.
const fs = require('node:fs');
const Module = require('node:module');
const paths = require('node:path');

const DIST = paths.join(__dirname, '../../dist');
const RETRY_MS = 1000;

function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Native modules must still load their builds for Linux, so only agentmesh's own code is told otherwise. */
function claimDarwin() {
  Object.defineProperty(process, 'platform', {
    get: () => (new Error().stack.split('\n')[2]?.includes(DIST) ? 'darwin' : 'linux'),
  });
}

/** The layout is that of `sysctl_procargsx` in xnu's bsd/kern/kern_sysctl.c. */
function procargs(pid) {
  const [args, env] = ['cmdline', 'environ'].map((name) => fs.readFileSync(`/proc/${pid}/${name}`));
  const count = Buffer.alloc(4);
  count.writeInt32LE(args.filter((byte) => byte === 0).length);
  const path = Buffer.from(`${fs.readlinkSync(`/proc/${pid}/exe`)}\0\0\0`);
  return Buffer.concat([count, path, args, env, Buffer.from('ptr_munge=\0main_stack=\0\0')]);
}

function provideSysctl() {
  const sysctl = ([top, name, pid], count, value, size) => {
    const bytes = top === 1 && name === 49 && count === 3 && attempt(() => procargs(pid));
    if (!bytes) return -1;
    size[0] = value ? bytes.copy(value) : bytes.length;
    return 0;
  };
  const load = Module._load;
  Module._load = (name, ...rest) =>
    name === 'koffi' ? { load: () => ({ func: () => sysctl }) } : load(name, ...rest);
}

function isHeldOpen(path) {
  const isOfThisAccount = (pid) =>
    fs.readFileSync(`/proc/${pid}/environ`).includes(`HOME=${process.env.HOME}\0`);
  const holds = (pid) =>
    fs
      .readdirSync(`/proc/${pid}/fd`)
      .some((fd) => attempt(() => fs.readlinkSync(`/proc/${pid}/fd/${fd}`)) === path);
  return fs
    .readdirSync('/proc')
    .filter((pid) => Number(pid) && Number(pid) !== process.pid)
    .some((pid) => attempt(() => isOfThisAccount(pid) && holds(pid)));
}

/** FSEvents tells of a write only once the file is closed. */
function withholdWrites() {
  const { watch } = fs;
  fs.watch = (folder, listener) => {
    const withheld = new Map();
    const tellIfClosed = (name) => {
      if (isHeldOpen(paths.join(folder, name)))
        withheld.set(name, setTimeout(tellIfClosed, RETRY_MS, name).unref());
      else if (withheld.delete(name)) listener('change', name);
    };
    return watch(folder, (event, name) => {
      if (event !== 'change') listener(event, name);
      else if (!withheld.has(name)) withheld.set(name, setTimeout(tellIfClosed, 0, name).unref());
    }).on('close', () => withheld.forEach((timer) => clearTimeout(timer)));
  };
  Module.syncBuiltinESMExports();
}

// The agents inherit NODE_OPTIONS too, and are left as they are.
if (attempt(() => paths.dirname(fs.realpathSync(process.argv[1]))) === DIST) {
  claimDarwin();
  provideSysctl();
  withholdWrites();
}
