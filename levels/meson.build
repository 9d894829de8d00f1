# These files are built into the program, so that it runs from any folder.
builtin_names = {
  'LEVELS': ['corridor', 'courtyard', 'maze', 'gallery', 'lamplight'],
  'CAMPAIGNS': ['classic', 'extras'],
}

builtin_data = configuration_data()
foreach kind, names : builtin_names
  entries = ''
  foreach name : names
    text = import('fs').read((kind == 'LEVELS' ? '.' : 'campaigns') / name + '.toml')
    entries += '{"' + name + '", R"toml(' + text + ')toml"},'
  endforeach
  builtin_data.set(kind, entries)
endforeach
