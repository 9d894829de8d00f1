uses = ['world']
needs = []
sources = files(
  'distances.cpp',
  'dodge.cpp',
  'errand.cpp',
  'floor_plan.cpp',
  'planner.cpp',
  'reach.cpp',
  'toss.cpp',
  'walk.cpp',
  'walker.cpp',
)
