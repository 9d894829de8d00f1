uses = ['solver', 'generator']
needs = []
sources = files(
  'campaign.cpp',
  'game.cpp',
  'menu.cpp',
  'menu_rows.cpp',
  'par.cpp',
  'profile.cpp',
  'upgrade.cpp',
)
