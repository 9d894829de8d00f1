catch2 = dependency('catch2', required: get_option('tests'), include_type: 'system')
vterm = dependency('vterm', required: get_option('tests'), include_type: 'system')
if not catch2.found() or not vterm.found()
  subdir_done()
endif

support = declare_dependency(
  link_with: static_library(
    'support',
    'support/emulator.cpp', 'support/games.cpp', 'support/process.cpp', 'support/sshd.cpp', 'support/terminal.cpp',
    dependencies: [modules['app'], vterm],
    build_by_default: false,
  ),
  dependencies: modules['app'],
)

executable(
  'halflight-bench',
  'bench/headless.cpp', 'bench/host.cpp', 'bench/link.cpp', 'bench/main.cpp', 'bench/wire.cpp',
  dependencies: support,
  build_by_default: false,
)
