import type { Message, Session } from '#protocol';
import { oneLine, quoted, verbatim } from '#text';

const SPEAKERS = { user: 'User', assistant: 'Assistant', system: 'System' };
/** Code, which is left as it is; or the start of a tag or an image, which a viewer would act on. */
const CODE_OR_ACTIVE =
  /^(`{3,})[^`\n]*\n[^]*?^\1$|(?<![`\\])`[^`\n]+`(?!`)|\\.|(<(?=[a-z/!?])|(?<=!)\[)/gim;

export function markdownHeading({ id, name, agent, model, cwd, branch }: Session): string {
  const facts = { Session: id, Agent: agent, Model: model, Directory: cwd, Branch: branch };
  const lines = Object.entries(facts).flatMap(([label, value]) =>
    value ? `- ${label}: ${passive(oneLine(value))}\n` : [],
  );
  return `# ${passive(oneLine(name))}\n\n${lines.join('')}`;
}

/** Each message is inside a quote or a fence, so none can pass for another or swallow the next. */
export function markdownOf({ role, text, at, call, failed }: Message): string {
  if (role === 'tool') {
    const label = call ? 'Tool call' : failed ? 'Failed' : 'Result';
    return `\n**${label}**\n\n${verbatim(text)}\n`;
  }
  const time = at ? ` · ${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC` : '';
  return `\n## ${SPEAKERS[role]}${time}\n\n${quoted(passive(text))}\n`;
}

function passive(text: string): string {
  return text.replace(CODE_OR_ACTIVE, (whole, _fence, active) => (active ? `\\${whole}` : whole));
}
