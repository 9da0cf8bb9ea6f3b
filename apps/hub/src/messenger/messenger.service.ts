import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import type { Language } from '#protocol';
import { Refusal } from '#text';
import type { Caller } from '../access/caller.js';
import { Conversations } from '../conductor/conversations.service.js';
import { PresetHandler } from '../conductor/handlers/preset.handler.js';
import { Targets } from '../conductor/targets.service.js';
import { Directory } from '../fleet/directory.service.js';
import { parseCommand } from './grammar.js';
import { BUDGET } from './model/prompt.js';
import type { ModelSettings } from './model/provider.js';
import type { Routing } from './model/router.js';
import { tokensIn } from './model/token-budget.js';
import type { Command } from './verb.js';
import { vocabularyOf } from './vocabulary.js';

const HISTORY_TURNS = 4;

/** Turns what a person wrote into commands: by the grammar, and by the model only for the rest. */
@Injectable()
export class Messenger {
  constructor(
    private readonly settings: LiveSettings,
    private readonly directory: Directory,
    private readonly targets: Targets,
    private readonly conversations: Conversations,
    private readonly presets: PresetHandler,
  ) {}

  get hasModel(): boolean {
    return !!this.settings.current.messenger.model;
  }

  /** `isLastResort` lets the grammar guess, as it must when there is no model, or for the model's lines. */
  parse(caller: Caller, text: string, isLastResort = !this.hasModel): Command | undefined {
    const hosts = this.directory.hostsOf(caller.person);
    return parseCommand(
      text,
      vocabularyOf(
        hosts,
        () => this.targets.currentIfAny(caller)?.host,
        isLastResort,
        (word) => !!this.presets.find(caller, word),
      ),
    );
  }

  async route(caller: Caller, request: string): Promise<Routing> {
    const settings = this.modelSettings();
    if (tokensIn(request) > BUDGET.request) throw new Refusal('too-long-to-route');
    const { rows, history, lastMentioned } = this.conversations.shown(caller);
    // The SDK is loaded on first use, so that a hub with no model never pays for it.
    const { route } = await import('./model/router.js');
    return route(settings, {
      request,
      rows,
      history,
      lastMentioned,
      current: this.targets.currentIfAny(caller)?.id,
      sessions: () => this.directory.sessionsOf(caller.person),
      hosts: this.directory
        .hostsOf(caller.person)
        .map(({ name, report }) => ({ name, workspaces: Object.keys(report.workspaces ?? {}) })),
    });
  }

  /** Tries the model on a made-up request, as a real one would, and gives the time that it took. */
  async test(): Promise<number> {
    if (!this.hasModel) throw new Refusal('no-model');
    const { route } = await import('./model/router.js');
    const startedAt = Date.now();
    const situation = {
      request: 'Which sessions are running?',
      rows: [],
      history: [],
      hosts: [],
      sessions: () => [],
    };
    if ((await route(this.modelSettings(), situation)).lines.length === 0)
      throw new Refusal('model-no-tools');
    return Date.now() - startedAt;
  }

  async translate(text: string, language: Language, signal: AbortSignal): Promise<string> {
    const { translate } = await import('./model/translate.js');
    return translate(this.modelSettings(), text, language, signal);
  }

  /** Keeps the turn, so that a later "that one" or "the second" has something to go by. */
  remember(caller: Caller, said: string, did?: string): void {
    const shown = this.conversations.shown(caller);
    const exchange = {
      said: structuredClone(said.slice(0, 300)),
      did: structuredClone(did?.slice(0, 300)),
    };
    shown.history = [...shown.history, exchange].slice(-HISTORY_TURNS);
  }

  private modelSettings(): ModelSettings {
    const { messenger } = this.settings.current;
    if (!messenger.model) throw new Refusal('not-understood');
    return { ...messenger, model: messenger.model };
  }
}
