import { tidy } from './arguments.js';

const SUBCOMMANDS = {
  list: /^(list|ls|列出|)$/,
  add: /^(add|添加)$/,
  remove: /^(remove|rm|delete|删除)$/,
  prune: /^(prune|清理)$/,
  pause: /^(pause|暂停)$/,
  resume: /^(resume|恢复)$/,
  run: /^(run|运行)$/,
  dismiss: /^(dismiss|忽略)$/,
  history: /^(history|历史)$/,
};

/** It gives the first word as a subcommand, if it is one, and what follows it as written. */
export function splitSubcommand(rest: string): [keyof typeof SUBCOMMANDS | undefined, string] {
  const [taken = '', word = ''] = /^(\S+)\s*/.exec(rest) ?? [];
  const action = (Object.keys(SUBCOMMANDS) as (keyof typeof SUBCOMMANDS)[]).find((each) =>
    SUBCOMMANDS[each].test(tidy(word)),
  );
  return action ? [action, rest.slice(taken.length)] : [undefined, rest];
}
