import { isIPv4 } from 'node:net';
import { isThisMachine, portOf } from '#client';
import { tokenParts } from '#protocol';

/**
 * Gives the code for `node -e` that downloads the installer and runs it. Nothing of agentmesh is on
 * that machine yet, so it has a short form of `proxyFor`, cut to fit this one address.
 */
export function bootstrapCode(url: URL, key: string, hash: string): string {
  const { secret, trust } = tokenParts(key);
  const scheme = url.protocol.slice(0, -1);
  const tunnel = scheme === 'https' ? 'socket:t' : 'createConnection:t&&(_=>t)';
  return [
    `g=t=>${scheme}.get(process.argv[1]+"/api/hosts/installer",`,
    `{${tunnel},${trust ? 'rejectUnauthorized:false,' : ''}headers:{authorization:"Bearer ${secret}"}},async r=>{`,
    `let s=Buffer.concat(await r.toArray());`,
    `if(require("crypto").createHash("sha256").update(s).digest("base64url")=="${hash}")eval(s+"");`,
    `else throw"This invitation is used, expired, or not from that hub. Ask for another."});`,
    isThisMachine(url) ? 'g()' : throughProxy(url, scheme),
  ].join('');
}

function throughProxy(url: URL, scheme: string): string {
  const [host, port] = [url.hostname, portOf(url)];
  const covers = isIPv4(host)
    ? `{[a,b=32]=x.split("/");l=new net.BlockList;net.isIPv4(a)&&l.addSubnet(a,+b);return x=="*"||l.check("${host}")}`
    : `x=="*"||".${host}".endsWith(x.replace(/^\\*?\\.?/,"."))`;
  const isUnsafe =
    scheme === 'http' ? String.raw`||!/(^|[/@])(localhost|127[.\d]+)(:\d+)?\/?$/.test(p)` : '';
  return [
    `v=n=>process.env[n]||process.env[n.toUpperCase()]||"";p=v("${scheme}_proxy");`,
    `if(!p${isUnsafe}||v("no_proxy").replaceAll(":${port}","").split(/[ ,]+/).some(x=>${covers}))g();else{`,
    `p=new URL(/:\\/\\//.test(p)?p:"http://"+p);f=c=>{throw"The proxy "+p.host+" failed ("+c+")."};`,
    `require(p.protocol.slice(0,-1)).request(p.origin,{method:"CONNECT",path:"${host}:${port}",`,
    `headers:p.username&&{"proxy-authorization":"Basic "+btoa(unescape(p.username+":"+p.password))}})`,
    `.on("connect",(r,t)=>r.statusCode==200?g(t):f(r.statusCode)).on("error",e=>f(e.code)).end()}`,
  ].join('');
}
