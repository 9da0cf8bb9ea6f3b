import type { Type } from '@nestjs/common';
import type { IntentKind } from '#protocol';
import type { Handles } from './handler.js';
import { ChangesHandler } from './handlers/changes.handler.js';
import { ConsultHandler } from './handlers/consult.handler.js';
import { ControlHandler } from './handlers/control.handler.js';
import { DigestHandler } from './handlers/digest.handler.js';
import { ExportHandler } from './handlers/export.handler.js';
import { ExtensionsHandler } from './handlers/extensions.handler.js';
import { FixHandler } from './handlers/fix.handler.js';
import { ListHandler } from './handlers/list.handler.js';
import { MarkHandler } from './handlers/mark.handler.js';
import { PendingHandler } from './handlers/pending.handler.js';
import { PresetHandler } from './handlers/preset.handler.js';
import { RunHandler } from './handlers/run.handler.js';
import { ScheduleHandler } from './handlers/schedule.handler.js';
import { SearchHandler } from './handlers/search.handler.js';
import { SessionHandler } from './handlers/session.handler.js';
import { TranscriptHandler } from './handlers/transcript.handler.js';
import { UsageHandler } from './handlers/usage.handler.js';
import { WatchHandler } from './handlers/watch.handler.js';
import { WorktreeHandler } from './handlers/worktree.handler.js';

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
