uses = ['game']
needs = []
sources = files(
  'art/art.cpp',
  'art/font.cpp',
  'draw.cpp',
  'map.cpp',
  'menu_screen.cpp',
  'pages.cpp',
  'scene/billboards.cpp',
  'scene/view.cpp',
  'scene/walls.cpp',
  'title_hall.cpp',
)
