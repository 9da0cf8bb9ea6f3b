import { ApiClient } from '#api';
import type { Credentials } from './credentials.js';
import { NodeTransport, type ExtraHeaders } from './node-transport.js';

/** This is the typed client for a program on Node. It keeps the credentials, which a socket needs too. */
export class HubClient extends ApiClient {
  constructor(
    readonly credentials: Credentials,
    headers?: ExtraHeaders,
  ) {
    super(new NodeTransport(credentials, headers));
  }
}
