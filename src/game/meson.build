uses = ['solver', 'generator']
needs = []
sources = files(
  'campaign.cpp',
  'game.cpp',
  'menu.cpp',
  'profile.cpp',
  'upgrade.cpp',
)
