import { Injectable } from '@nestjs/common';
import {
  downloadInstaller,
  inviteHost,
  joinHub,
  listHosts,
  revokeHost,
  setHostOwner,
} from '#features/hosts';
import { HostInfo, Invitation, type FileResult, type InputOf, type ResultOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Enrolment } from '../../core/access/enrolment.service.js';
import { Installer } from '../../core/access/installer.service.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Serves, type HttpContext } from '../../core/http/serves.js';

@Injectable()
export class HostsService {
  constructor(
    private readonly enrolment: Enrolment,
    private readonly directory: Directory,
    private readonly installer: Installer,
  ) {}

  @Handles(listHosts)
  list({ person }: Caller): HostInfo[] {
    return this.directory.describeHosts(person);
  }

  @Handles(inviteHost)
  invite(caller: Caller, { name, ...options }: InputOf<typeof inviteHost>): Promise<Invitation> {
    return this.enrolment.invite(caller, name, options);
  }

  @Handles(setHostOwner)
  setOwner(caller: Caller, { name, owner }: InputOf<typeof setHostOwner>): HostInfo {
    this.enrolment.setOwner(caller, name, owner);
    return this.directory.host(name)!.info;
  }

  @Handles(revokeHost)
  revoke(caller: Caller, { name }: InputOf<typeof revokeHost>): { name: string } {
    this.enrolment.revoke(caller, name);
    return { name };
  }

  @Serves(downloadInstaller)
  async download(): Promise<FileResult> {
    return { content: [await this.installer.script()] };
  }

  @Serves(joinHub)
  join({ principal }: HttpContext): ResultOf<typeof joinHub> {
    return this.enrolment.join((principal as { host: string }).host);
  }
}
