uses = ['formats']
needs = ['nlohmann_json']
sources = files(
  'check_report.cpp',
  'level_check.cpp',
)
