import { join } from 'node:path';
import type { RequestHandler } from 'express';
import sirv from 'sirv';
import type { Browsers } from './browsers.service.js';

/** xterm.js writes style elements. A style can load nothing, since images and fonts are ours alone. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the built console, which holds no data, at every address that is not the API's. */
export function consoleFiles(browsers: Browsers): RequestHandler {
  const files = sirv(join(import.meta.dirname, 'web'), {
    single: true,
    // A session's id may have a dot in it, and is still a page.
    ignores: false,
    brotli: true,
    gzip: true,
    etag: true,
    setHeaders: (response, path) =>
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });
  return (request, response, next) => {
    response.set({
      'Content-Security-Policy': CONTENT_POLICY,
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'same-origin',
    });
    if (/^\/(api\/|health$|metrics$)/i.test(request.path) || request.method !== 'GET') {
      response.set('Cache-Control', 'no-store');
      return next();
    }
    browsers.assertOwnHost(request.headers);
    files(request, response, next);
  };
}
