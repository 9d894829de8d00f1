uses = ['game']
needs = []
sources = files(
  'art/art.cpp',
  'art/font.cpp',
  'draw.cpp',
  'map.cpp',
  'menu_screen.cpp',
  'scene/billboards.cpp',
  'scene/view.cpp',
  'scene/walls.cpp',
)
