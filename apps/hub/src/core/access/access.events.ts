import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';

@Injectable()
export class AccessEvents extends EventEmitter<{
  /** A person, token, grant or host changed, so anything derived from them is out of date. */
  changed: [];
}> {}
