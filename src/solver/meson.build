uses = ['world']
needs = []
sources = files(
  'floor_plan.cpp',
  'router.cpp',
  'solver.cpp',
  'walk.cpp',
)
