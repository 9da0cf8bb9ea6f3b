import { Injectable } from '@nestjs/common';
import {
  addPerson,
  changePerson,
  createLinkCode,
  getMe,
  linkSender,
  listPeople,
  removePerson,
  unlinkSender,
} from '#features/people';
import { PersonInfo, type InputOf, type ResultOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Endpoint } from '../../core/access/endpoint.js';
import { Links } from '../../core/access/links.service.js';
import { People } from '../../core/access/people.repository.js';
import { Team } from '../../core/access/team.service.js';
import { Handles } from '../../core/conductor/handles.js';

@Injectable()
export class PeopleService {
  constructor(
    private readonly people: People,
    private readonly team: Team,
    private readonly links: Links,
    private readonly endpoint: Endpoint,
  ) {}

  @Handles(getMe)
  me({ person }: Caller): PersonInfo {
    return this.people.info(person);
  }

  @Handles(listPeople)
  list(): PersonInfo[] {
    return this.people.all().map((person) => this.people.info(person));
  }

  @Handles(addPerson)
  add(caller: Caller, { hosts, ...person }: InputOf<typeof addPerson>): ResultOf<typeof addPerson> {
    return {
      ...this.team.add(caller, { ...person, hosts: allOr(hosts) }),
      url: this.endpoint.publicUrl,
    };
  }

  @Handles(changePerson)
  change(caller: Caller, { name, hosts, ...changes }: InputOf<typeof changePerson>): PersonInfo {
    return this.team.change(caller, name, { ...changes, hosts: allOr(hosts) });
  }

  @Handles(removePerson)
  remove(caller: Caller, { name }: InputOf<typeof removePerson>): PersonInfo {
    return this.team.remove(caller, name);
  }

  @Handles(linkSender)
  link(caller: Caller, { name, sender }: InputOf<typeof linkSender>): PersonInfo {
    return this.links.link(caller, name, sender);
  }

  @Handles(unlinkSender)
  unlink(caller: Caller, { name, sender }: InputOf<typeof unlinkSender>): PersonInfo {
    return this.links.unlink(caller, name, sender);
  }

  @Handles(createLinkCode)
  linkCode(
    caller: Caller,
    { name }: InputOf<typeof createLinkCode>,
  ): ResultOf<typeof createLinkCode> {
    return this.links.createCode(caller, name);
  }
}

function allOr(hosts: string[] | undefined): PersonInfo['hosts'] | undefined {
  return hosts?.includes('all') ? 'all' : hosts;
}
