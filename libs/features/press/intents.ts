import { field, intent, listOf, PROPOSES } from '#protocol';

export const proposePress = intent({
  about:
    'Proposes pressing keys in a dialog that no adapter knows. It is void if the screen changes.',
  route: 'POST /api/sessions/:session/press',
  ...PROPOSES,
  input: {
    session: field.session(),
    keys: listOf(
      field.text({
        max: 20,
        about:
          'Any of up, down, left, right and tab, and last perhaps enter, escape, space, a letter or a digit.',
      }),
    ),
  },
});
