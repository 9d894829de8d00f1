uses = ['game']
needs = []
sources = files(
  'art/art.cpp',
  'art/font.cpp',
  'art/night_art.cpp',
  'draw.cpp',
  'map.cpp',
  'menu_screen.cpp',
  'pages.cpp',
  'pages_story.cpp',
  'playing_screen.cpp',
  'scene/billboards.cpp',
  'scene/ghost.cpp',
  'scene/night_figures.cpp',
  'scene/night_foreground.cpp',
  'scene/night_ground.cpp',
  'scene/night_lights.cpp',
  'scene/night_walls.cpp',
  'scene/view.cpp',
  'scene/walls.cpp',
  'title_hall.cpp',
)
