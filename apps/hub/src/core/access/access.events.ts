import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';

@Injectable()
export class AccessEvents extends EventEmitter<{
  /** A person, their access, a token or a host changed, so anything derived from them is out of date. */
  changed: [];
}> {}
