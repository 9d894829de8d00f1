uses = ['formats', 'render']
needs = ['nlohmann_json']
sources = files(
  'check_report.cpp',
  'findings.cpp',
  'level_check.cpp',
  'traps.cpp',
)
