uses = ['world']
needs = []
sources = files(
  'clearance.cpp',
  'headings.cpp',
  'steering.cpp',
)
