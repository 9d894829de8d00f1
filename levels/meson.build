# These files are built into the program, so that it runs from any folder.
builtin_names = {
  'LEVELS': [
    'corridor', 'courtyard', 'maze', 'gallery', 'lamplight',
    'storeroom', 'gatehouse', 'chapel', 'mine', 'marsh', 'orchard', 'foundry',
    'dusk', 'wick', 'crossing', 'weights', 'flutter', 'embers',
    'mourners', 'stacks', 'bones', 'bellows', 'vigil', 'beacon',
    'edition-1/dusk', 'edition-1/wick', 'edition-1/crossing', 'edition-1/weights', 'edition-1/flutter', 'edition-1/embers',
    'edition-1/mourners', 'edition-1/stacks', 'edition-1/bones', 'edition-1/bellows', 'edition-1/vigil', 'edition-1/beacon',
  ],
  'CAMPAIGNS': ['classic', 'extras', 'descent', 'nightfall'],
}

builtin_data = configuration_data()
foreach kind, names : builtin_names
  entries = ''
  foreach name : names
    text = import('fs').read((kind == 'LEVELS' ? '.' : 'campaigns') / name + '.toml')
    entries += 'BuiltinFile{"' + name + '", R"toml(' + text + ')toml"},'
  endforeach
  builtin_data.set(kind, entries)
endforeach
