uses = ['solver', 'generator']
needs = []
sources = files(
  'advice/advice.cpp',
  'advice/creatures.cpp',
  'advice/gates.cpp',
  'advice/offers.cpp',
  'campaign.cpp',
  'dates.cpp',
  'descent.cpp',
  'game.cpp',
  'ghost.cpp',
  'menu.cpp',
  'menu_rows.cpp',
  'par.cpp',
  'profile.cpp',
  'saved_games.cpp',
  'streak.cpp',
)
