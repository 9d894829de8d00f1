catch2 = dependency('catch2', required: get_option('tests'), include_type: 'system')
vterm = dependency('vterm', required: get_option('tests'), include_type: 'system')
if not catch2.found() or not vterm.found()
  subdir_done()
endif

batched = is_batched ? ['unity=on', 'unity_size=14'] : []

support = declare_dependency(
  link_with: static_library(
    'support',
    'support/emulator.cpp', 'support/games.cpp', 'support/picture_error.cpp', 'support/process.cpp',
    'support/relay.cpp', 'support/sshd.cpp', 'support/terminal.cpp', 'support/typist.cpp',
    dependencies: [modules['cli'], vterm, libs['libpng']],
    override_options: batched,
    build_by_default: false,
  ),
  dependencies: [modules['cli'], libs['zlib']],
)

executable(
  'halflight-bench',
  'bench/creatures.cpp', 'bench/follower.cpp', 'bench/headless.cpp', 'bench/host.cpp', 'bench/link.cpp', 'bench/main.cpp',
  'bench/motion.cpp', 'bench/players.cpp', 'bench/steering.cpp', 'bench/wire.cpp',
  dependencies: support,
  override_options: batched,
  build_by_default: false,
)

# The suites that mostly wait, on a pty or a server, are several so that they can wait side by side.
suites = {
  'base': ['base/text'],
  'game': ['game/editions', 'game/fingerprint', 'game/flow', 'game/front', 'game/night', 'game/par', 'game/saved_games', 'game/stakes'],
  'steering': ['steering/levels', 'steering/steering'],
  'world': ['world/light/lighting', 'world/rules', 'world/things/creature', 'world/things/wiring'],
  'solver': ['solver/planner', 'solver/solver', 'solver/stranding'],
  'render': ['render/figures', 'render/firelight', 'render/frames', 'render/night'],
  'sound': ['sound/sound'],
  'term': ['term/layout/compose', 'term/input/controls', 'term/input/keys', 'term/link/pacing', 'term/paint/painter', 'term/paint/rationer'],
  'formats': ['formats/import/import', 'formats/level/level_file', 'formats/level/mistakes', 'formats/media/sheet', 'formats/script/script', 'formats/tiled/tiled'],
  'app': ['cli/check', 'cli/command_line'],
  'folders': ['app/storage/folders', 'app/storage/sharing'],
  'scripts': ['app/script/answers', 'app/script/running', 'app/script/stepping'],
  'saves': ['app/storage/files', 'app/storage/saves'],
  'docs': ['app/docs'],
  'session': ['app/live/keyboards', 'app/live/session'],
  'pictures': ['app/live/palette', 'app/live/pictures'],
  'play': ['app/live/playing'],
  'endings': ['app/live/endings'],
  'environments': ['app/live/environments'],
  'host': ['host/hosting', 'host/database'],
  'watching': ['host/watching'],
  # Each of these needs another program, and is skipped without it. Their cases are in the files above.
  'schema': [],
  'shells': [],
  'python': [],
  'ssh': [],
  'tmux': [],
  'screen': [],
  'mosh': [],
}

test_sources = ['support/catch_main.cpp']
foreach name, files : suites
  foreach file : files
    test_sources += file + '_test.cpp'
  endforeach
endforeach

tests = executable(
  'halflight-tests',
  test_sources,
  dependencies: [support, catch2, libs['gif'], libs['libpng'], libs['sqlite3'], libs['nlohmann_json'], libs['zlib'], libs['tomlplusplus']],
  cpp_args: '-DHALFLIGHT_CATCH2_MAJOR=' + catch2.version().split('.')[0],
  override_options: ['optimization=0'] + batched,
  build_by_default: false,
)

test_environment = {'HALFLIGHT_PROGRAM': halflight.full_path(), 'HALFLIGHT_SOURCE': meson.project_source_root()}
# `base` takes every case that no other suite does, so that one with a new tag cannot be left out.
the_rest = ''
foreach name, files : suites
  if name != 'base'
    test(name, tests, args: ['[' + name + ']'], suite: name, env: test_environment, depends: halflight, timeout: 300)
    the_rest += '~[' + name + ']'
  endif
endforeach
test('base', tests, args: [the_rest], env: test_environment, depends: halflight, timeout: 300)

if get_option('fuzzers')
  foreach name : ['level', 'import', 'sheet', 'script', 'keys']
    executable('fuzz-' + name, 'fuzz' / name + '.cpp', dependencies: modules['cli'], link_args: '-fsanitize=fuzzer')
  endforeach
endif
