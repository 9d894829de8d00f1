# These files are built into the program, so that it runs from any folder.
builtin_names = {
  'LEVELS': [
    'corridor', 'courtyard', 'maze', 'gallery', 'lamplight',
    'storeroom', 'gatehouse', 'chapel', 'mine', 'marsh', 'orchard', 'foundry',
    'dusk', 'wick', 'crossing', 'weights', 'flutter', 'embers',
    'mourners', 'stacks', 'bones', 'bellows', 'vigil', 'beacon',
    'edition-1/bones',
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
