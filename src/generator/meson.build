uses = ['world']
needs = []
sources = files(
  'dungeon.cpp',
  'generator.cpp',
  'night.cpp',
  'stakes.cpp',
)
