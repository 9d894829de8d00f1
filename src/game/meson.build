uses = ['solver', 'generator']
needs = []
sources = files(
  'campaign.cpp',
  'game.cpp',
  'ghost.cpp',
  'menu.cpp',
  'menu_rows.cpp',
  'par.cpp',
  'profile.cpp',
  'streak.cpp',
  'upgrade.cpp',
)
