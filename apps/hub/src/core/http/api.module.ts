import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { AccessModule } from '../access/access.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { ChatModule } from '../chat/chat.module.js';
import { ConductorModule } from '../conductor/conductor.module.js';
import { DispatchModule } from '../dispatch/dispatch.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { MessengerModule } from '../messenger/messenger.module.js';
import { NotifyModule } from '../notify/notify.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { ActionsController } from './actions.controller.js';
import { AgentsController } from './agents.controller.js';
import { AuditController } from './audit.controller.js';
import { AuthGuard } from './auth.guard.js';
import { Browsers } from './browsers.service.js';
import { ChatController } from './chat.controller.js';
import { ClientEvents } from './client-events.service.js';
import { ClientGateway } from './client.gateway.js';
import { ConsultsController } from './consults.controller.js';
import { ExtensionsController } from './extensions.controller.js';
import { HostsController } from './hosts.controller.js';
import { HubController } from './hub.controller.js';
import { LeasesController } from './leases.controller.js';
import { MetricsController } from './metrics.controller.js';
import { OpenApi } from './openapi.js';
import { PeopleController } from './people.controller.js';
import { PresetsController } from './presets.controller.js';
import { ProposalsController } from './proposals.controller.js';
import { RefusalFilter } from './refusal.filter.js';
import { RelayGateway } from './relay.gateway.js';
import { ReportsController } from './reports.controller.js';
import { RequestsController } from './requests.controller.js';
import { SchedulesController } from './schedules.controller.js';
import { SessionsController } from './sessions.controller.js';
import { SettingsController } from './settings.controller.js';
import { SignInController } from './sign-in.controller.js';
import { TokensController } from './tokens.controller.js';
import { TurnsController } from './turns.controller.js';
import { validation } from './validation.js';
import { WorktreesController } from './worktrees.controller.js';

@Module({
  imports: [
    AccessModule,
    AuditModule,
    ChatModule,
    ConductorModule,
    DispatchModule,
    FleetModule,
    MessengerModule,
    NotifyModule,
    ProposalsModule,
  ],
  controllers: [
    HubController,
    MetricsController,
    SignInController,
    SettingsController,
    LeasesController,
    SessionsController,
    ReportsController,
    ConsultsController,
    ActionsController,
    TurnsController,
    SchedulesController,
    PresetsController,
    WorktreesController,
    ProposalsController,
    RequestsController,
    ChatController,
    HostsController,
    PeopleController,
    TokensController,
    AgentsController,
    ExtensionsController,
    AuditController,
  ],
  providers: [
    Browsers,
    ClientEvents,
    ClientGateway,
    RelayGateway,
    OpenApi,
    { provide: APP_GUARD, useClass: AuthGuard },
    { provide: APP_FILTER, useClass: RefusalFilter },
    { provide: APP_PIPE, useValue: validation },
  ],
})
export class ApiModule {}
