uses = ['world']
needs = []
sources = files(
  'dodge.cpp',
  'errand.cpp',
  'floor_plan.cpp',
  'lattice.cpp',
  'planner.cpp',
  'reach.cpp',
  'router.cpp',
  'solver.cpp',
  'walk.cpp',
  'walker.cpp',
)
