uses = ['base']
needs = []
sources = files(
  'collision.cpp',
  'level/area_index.cpp',
  'level/fingerprint.cpp',
  'level/fingerprint_1.cpp',
  'level/level.cpp',
  'level/music.cpp',
  'level/overrides.cpp',
  'level/sprite.cpp',
  'level/stage.cpp',
  'light/lighting.cpp',
  'things/decal.cpp',
  'things/door.cpp',
  'things/key.cpp',
  'things/lamp.cpp',
  'things/prop.cpp',
  'world.cpp',
)
