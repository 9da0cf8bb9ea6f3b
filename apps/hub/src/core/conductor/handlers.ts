import type { Type } from '@nestjs/common';
import { ChangesHandler } from '../../features/changes/changes.service.js';
import { FixHandler } from '../../features/checks/fixes.service.js';
import { ConsultHandler } from '../../features/consult/consult.service.js';
import { ControlHandler } from '../../features/control/control.service.js';
import { DigestHandler } from '../../features/digest/digest.service.js';
import { ExtensionsHandler } from '../../features/extensions/extensions.service.js';
import { MarkHandler } from '../../features/marks/marks.service.js';
import { PresetHandler } from '../../features/presets/presets.service.js';
import { RunHandler } from '../../features/run/run.service.js';
import { ScheduleHandler } from '../../features/schedules/schedules.service.js';
import { SearchHandler } from '../../features/search/search.service.js';
import { ListHandler } from '../../features/sessions/sessions.service.js';
import { ExportHandler } from '../../features/transcripts/export.service.js';
import { TranscriptHandler } from '../../features/transcripts/transcripts.service.js';
import { UsageHandler } from '../../features/usage/usage.service.js';
import { WatchHandler } from '../../features/watch/watch.service.js';
import { WorktreeHandler } from '../../features/worktrees/worktrees.service.js';
import type { Handles } from './handler.js';
import { PendingHandler } from './handlers/pending.handler.js';
import { SessionHandler } from './handlers/session.handler.js';
import type { IntentKind } from './old-intents.js';

/** An intent without a handler does not compile. */
export const HANDLERS: { [Kind in IntentKind]: Type<Handles<Kind>> } = {
  list: ListHandler,
  use: SessionHandler,
  status: SessionHandler,
  read: TranscriptHandler,
  excerpt: TranscriptHandler,
  pending: PendingHandler,
  requests: PendingHandler,
  screen: TranscriptHandler,
  search: SearchHandler,
  changes: ChangesHandler,
  usage: UsageHandler,
  digest: DigestHandler,
  export: ExportHandler,
  ask: ConsultHandler,
  stop: ConsultHandler,
  mark: MarkHandler,
  watch: WatchHandler,
  mute: WatchHandler,
  send: ControlHandler,
  interrupt: ControlHandler,
  exit: ControlHandler,
  takeover: ControlHandler,
  lease: ControlHandler,
  run: RunHandler,
  fix: FixHandler,
  schedule: ScheduleHandler,
  schedules: ScheduleHandler,
  scheduleHistory: ScheduleHandler,
  stopSchedule: ScheduleHandler,
  startSchedule: ScheduleHandler,
  presets: PresetHandler,
  addPreset: PresetHandler,
  removePreset: PresetHandler,
  worktrees: WorktreeHandler,
  removeWorktrees: WorktreeHandler,
  extensions: ExtensionsHandler,
  changeExtension: ExtensionsHandler,
};
