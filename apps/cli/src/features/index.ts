import type { Feature } from '../core/feature.js';
import * as agents from './agents/index.js';
import * as allow from './allow/index.js';
import * as audit from './audit/index.js';
import * as backup from './backup/index.js';
import * as changes from './changes/index.js';
import * as chat from './chat/index.js';
import * as checks from './checks/index.js';
import * as commands from './commands/index.js';
import * as completion from './completion/index.js';
import * as config from './config/index.js';
import * as consult from './consult/index.js';
import * as control from './control/index.js';
import * as digest from './digest/index.js';
import * as doctor from './doctor/index.js';
import * as extensions from './extensions/index.js';
import * as grants from './grants/index.js';
import * as health from './health/index.js';
import * as hooks from './hooks/index.js';
import * as hosts from './hosts/index.js';
import * as im from './im/index.js';
import * as init from './init/index.js';
import * as login from './login/index.js';
import * as marks from './marks/index.js';
import * as mcp from './mcp/index.js';
import * as people from './people/index.js';
import * as presets from './presets/index.js';
import * as press from './press/index.js';
import * as proposals from './proposals/index.js';
import * as requests from './requests/index.js';
import * as run from './run/index.js';
import * as schedules from './schedules/index.js';
import * as search from './search/index.js';
import * as send from './send/index.js';
import * as serve from './serve/index.js';
import * as service from './service/index.js';
import * as sessions from './sessions/index.js';
import * as signIn from './sign-in/index.js';
import * as terminal from './terminal/index.js';
import * as tokens from './tokens/index.js';
import * as transcripts from './transcripts/index.js';
import * as tuning from './tuning/index.js';
import * as usage from './usage/index.js';
import * as wait from './wait/index.js';
import * as workspaces from './workspaces/index.js';
import * as worktrees from './worktrees/index.js';

/** `--help` lists the features' commands under these headings, in this order. */
export const FEATURES: Record<string, readonly Feature[]> = {
  'Run:': [init, serve, service, im, chat, signIn],
  'Read:': [
    sessions,
    search,
    changes,
    usage,
    digest,
    transcripts,
    terminal,
    consult,
    wait,
    marks,
    agents,
  ],
  'Act (each asks before it does anything):': [
    send,
    run,
    control,
    commands,
    tuning,
    press,
    checks,
    proposals,
    schedules,
    presets,
    worktrees,
    extensions,
  ],
  'Answer workers:': [requests, allow],
  'On this host:': [workspaces, hooks, mcp],
  'Manage:': [
    hosts,
    people,
    grants,
    tokens,
    audit,
    login,
    config,
    doctor,
    health,
    backup,
    completion,
  ],
};
