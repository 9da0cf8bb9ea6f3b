import { Injectable } from '@nestjs/common';
import { phrase } from '#phrases';
import { People } from '../access/people.repository.js';
import { Directory } from '../fleet/directory.service.js';
import { HostGenerations } from '../fleet/host-generations.service.js';
import { Outbox, type Address } from './outbox.repository.js';
import { Subscriptions } from './subscriptions.repository.js';
import { WatchNotices } from './watch-notices.service.js';

/** It tells a host's owner that a copy of it was refused. */
@Injectable()
export class CopyNotices {
  constructor(
    generations: HostGenerations,
    directory: Directory,
    people: People,
    subscriptions: Subscriptions,
    outbox: Outbox,
    watch: WatchNotices,
  ) {
    generations.on('copyRefused', (host, address) => {
      const news = phrase('notice-host-copy', { host, address });
      const owner = people.named(directory.host(host)!.enrolled.owner);
      const watching: Address[] = subscriptions
        .following(host)
        .filter(({ personId }) => personId === owner.id);
      for (const chat of watching.length > 0 ? watching : [{ personId: owner.id }])
        outbox.add(chat, { phrases: [news], hosts: [host] });
      watch.emit('alert', { host, phrase: news });
    });
  }
}
