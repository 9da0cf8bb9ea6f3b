import { rankedModes } from './modes.js';

function ranks(current: string, modes: Record<string, string>) {
  const options = Object.entries(modes).map(([name, about]) => ({ name, label: name, about }));
  return Object.fromEntries(rankedModes({ options, current }).map((mode) => [mode.name, mode]));
}

it('counts a switch to or from a mode that it does not know as raising', () => {
  const modes = { plan: '', default: '', acceptEdits: '', architect: '', code: '' };
  const fromKnown = ranks('acceptEdits', modes);
  expect(fromKnown.code!.rank).toBeGreaterThan(fromKnown.acceptEdits!.rank);
  const { architect, ...others } = ranks('architect', modes);
  const raising = Object.values(others).filter(({ rank }) => rank > architect!.rank);
  expect(raising.map(({ name }) => name)).toEqual(['default', 'acceptEdits', 'code']);
});

it('knows a bypass by its name or by what is said of it', () => {
  const modes = ranks('plan', {
    plan: 'Runs nothing dangerous',
    acceptEdits: 'Accepts all edits',
    bypassPermissions: '',
    'full-access': '',
    turbo: 'Auto-approves all tools',
    autoEdit: 'Auto-approves edit tools',
    auto: '',
    quick: 'Automatically approve tool calls',
  });
  const bypassing = Object.values(modes).filter(({ bypasses }) => bypasses);
  expect(bypassing.map(({ name }) => name)).toEqual([
    'bypassPermissions',
    'full-access',
    'turbo',
    'auto',
    'quick',
  ]);
});
