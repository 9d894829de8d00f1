uses = ['host']
needs = ['nlohmann_json']
sources = files(
  'check.cpp',
  'commands.cpp',
  'completions.cpp',
  'generate.cpp',
  'import.cpp',
  'list.cpp',
  'play.cpp',
  'replay.cpp',
  'run.cpp',
  'solve.cpp',
)
args = [version_define]
