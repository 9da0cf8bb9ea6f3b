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
  return [
    `g=t=>${scheme}.get(process.argv[1]+"/api/hosts/installer",`,
    `{socket:t,${trust ? 'rejectUnauthorized:false,' : ''}headers:{authorization:"Bearer ${secret}"}},async r=>{`,
    `let s=Buffer.concat(await r.toArray());`,
    `if(require("crypto").createHash("sha256").update(s).digest("base64url")=="${hash}")eval(s+"");`,
    `else throw"This invitation is used, expired, or not from that hub. Ask for another."});`,
    scheme === 'http' || isThisMachine(url) ? 'g()' : throughProxy(url),
  ].join('');
}

function throughProxy(url: URL): string {
  const [host, port] = [url.hostname, portOf(url)];
  const covers = isIPv4(host)
    ? `{[a,b=32]=x.split("/");l=new net.BlockList;net.isIPv4(a)&&l.addSubnet(a,+b);return x=="*"||l.check("${host}")}`
    : `x=="*"||".${host}".endsWith(x.replace(/^\\*?\\.?/,"."))`;
  return [
    `v=n=>process.env[n]||process.env[n.toUpperCase()]||"";p=v("https_proxy");`,
    `if(!p||v("no_proxy").replaceAll(":${port}","").split(/[ ,]+/).some(x=>${covers}))g();else{`,
    `p=/:\\/\\//.test(p)?p:"http://"+p;`,
    // Node's own complaint about a bad address would show the password.
    `if(!/^https?:/i.test(p)||!URL.canParse(p))throw"HTTPS_PROXY is not the address of an HTTP proxy.";`,
    `p=new URL(p);f=c=>{throw"The proxy "+p.host+" failed ("+c+")."};`,
    `require(p.protocol.slice(0,-1)).request(p.origin,{method:"CONNECT",path:"${host}:${port}",`,
    `headers:p.username&&{"proxy-authorization":"Basic "+btoa(unescape(p.username+":"+p.password))}})`,
    `.on("connect",(r,t)=>r.statusCode==200?g(t):f(r.statusCode)).on("error",e=>f(e.code)).end()}`,
  ].join('');
}
