import type { Command } from 'commander';
import {
  addPerson,
  changePerson,
  createLinkCode,
  linkSender,
  listPeople,
  removePerson,
  unlinkSender,
} from '#features/people';
import type { PersonInfo } from '#protocol';
import { connect } from '../../core/hub.js';
import { choicesOf, commaList, dataCommand, type JsonOption } from '../../core/options.js';
import { show, table, voice } from '../../core/output.js';

const ROLE = ['--role <role>', choicesOf(addPerson.input.role).join(', ')] as const;
const HOSTS = [
  '--hosts <names>',
  'hosts to reach besides their own: a,b or all',
  commaList,
] as const;
const LANGUAGE = [
  '--language <code>',
  `of replies: ${choicesOf(addPerson.input.language).join(', ')}`,
] as const;

const ZONE = ['--time-zone <zone>', 'for their schedules, such as Asia/Shanghai'] as const;

export function addCommands(program: Command): void {
  const users = program.command('users').description('the team, its roles and its IM senders');

  dataCommand(users, 'add <name>', 'add a person and print their token')
    .requiredOption(...ROLE)
    .option(...HOSTS)
    .option(...LANGUAGE)
    .option(...ZONE)
    .option('--link <platform:sender>', 'an IM sender who is this person', commaList)
    .action(
      async (
        name: string,
        { json, link, ...fields }: JsonOption & Pick<PersonInfo, 'role'> & { link?: string[] },
      ) => {
        const person = await connect().call(addPerson, { name, links: link, ...fields });
        const login = `agentmesh login ${person.url} --token ${person.token}`;
        await show(
          { json },
          person,
          () => `${describePerson(person)}\nTheir token is shown only now:\n\n  ${login}`,
        );
      },
    );

  dataCommand(users, 'list', 'everybody').action(async (options: JsonOption) => {
    const people = await connect().call(listPeople);
    await show(options, people, () =>
      table(
        ['NAME', 'ROLE', 'GRANTED', 'LINKS'],
        people.map(({ name, role, hosts, links }) => [
          name,
          role,
          [hosts].flat().join(','),
          links.join(','),
        ]),
      ),
    );
  });

  dataCommand(users, 'set <name>', "change a person's role, hosts or language")
    .option(...ROLE)
    .option(...HOSTS)
    .option(...LANGUAGE)
    .option(...ZONE)
    .action((name: string, { json, ...changes }: JsonOption) => {
      if (Object.keys(changes).length === 0)
        throw new Error('Nothing to change. Give --role, --hosts, --language or --time-zone.');
      return showPerson({ json }, connect().call(changePerson, { name, ...changes }));
    });

  dataCommand(
    users,
    'link <name> [platform:sender]',
    'link an IM sender, or make a code for one to send',
  ).action(async (name: string, sender: string | undefined, options: JsonOption) => {
    if (sender) return showPerson(options, connect().call(linkSender, { name, sender }));
    const link = await connect().call(createLinkCode, { name });
    const time = voice.duration(link.expiresAt - Date.now());
    await show(
      options,
      link,
      () =>
        `Within ${time}, have ${name} send this to the bot. It works once.\n\n  link ${link.code}`,
    );
  });

  dataCommand(users, 'unlink <name> <platform:sender>', 'undo a link').action(
    (name: string, sender: string, options: JsonOption) =>
      showPerson(options, connect().call(unlinkSender, { name, sender })),
  );

  dataCommand(users, 'remove <name>', 'remove a person, with their tokens and links').action(
    async (name: string, options: JsonOption) => {
      const person = await connect().call(removePerson, { name });
      await show(
        options,
        person,
        () => `${person.name} is removed. Any hosts of theirs are now yours.`,
      );
    },
  );
}

export function describePerson({ name, role, hosts, links }: PersonInfo): string {
  const reach = hosts === 'all' ? 'every host' : ['their own hosts', ...hosts].join(', ');
  return `${name} (${role}) reaches ${reach}.${links.length > 0 ? ` Linked: ${links.join(', ')}.` : ''}`;
}

async function showPerson(options: JsonOption, request: Promise<PersonInfo>): Promise<void> {
  const person = await request;
  await show(options, person, () => describePerson(person));
}
