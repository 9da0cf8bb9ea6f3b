import type { Feature } from '../core/core.js';
import { agentsFeature } from './agents/index.js';
import { allowFeature } from './allow/index.js';
import { changesFeature } from './changes/index.js';
import { checksFeature } from './checks/index.js';
import { commandsFeature } from './commands/index.js';
import { consultFeature } from './consult/index.js';
import { controlFeature } from './control/index.js';
import { extensionsFeature } from './extensions/index.js';
import { pressFeature } from './press/index.js';
import { progressFeature } from './progress/index.js';
import { requestsFeature } from './requests/index.js';
import { runFeature } from './run/index.js';
import { schedulesFeature } from './schedules/index.js';
import { searchFeature } from './search/index.js';
import { sendFeature } from './send/index.js';
import { talkFeature } from './talk/index.js';
import { terminalFeature } from './terminal/index.js';
import { transcriptsFeature } from './transcripts/index.js';
import { tuningFeature } from './tuning/index.js';
import { usageFeature } from './usage/index.js';
import { worktreesFeature } from './worktrees/index.js';

export const FEATURES: readonly Feature[] = [
  agentsFeature,
  allowFeature,
  changesFeature,
  checksFeature,
  commandsFeature,
  consultFeature,
  controlFeature,
  extensionsFeature,
  pressFeature,
  requestsFeature,
  runFeature,
  progressFeature,
  schedulesFeature,
  searchFeature,
  sendFeature,
  talkFeature,
  terminalFeature,
  transcriptsFeature,
  tuningFeature,
  usageFeature,
  worktreesFeature,
];
