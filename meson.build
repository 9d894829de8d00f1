project(
  'halflight', 'cpp',
  version: '1.2.0',
  meson_version: '>=0.61',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=3', 'b_staticpic=false', 'b_pie=true'],
)

cpp = meson.get_compiler('cpp')
# A fused multiply-add rounds differently from the spec, and would change replays from one machine to the next.
add_project_arguments('-ffp-contract=off', '-Wshadow', '-Wno-missing-field-initializers', language: 'cpp')
# These change no result, and let loops with a square root or a comparison vectorise.
add_project_arguments('-fno-math-errno', '-fno-trapping-math', language: 'cpp')
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  add_project_arguments('-Wno-restrict', language: 'cpp') # It fires inside std::string's own operator+.
endif
if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
endif

version_define = '-DHALFLIGHT_VERSION="' + meson.project_version() + '"'

# Most of the time that a file takes to compile goes on its headers, so files are compiled in batches. An unoptimised
# build is for editing, and keeps them apart.
is_batched = get_option('unity') == 'off' and get_option('optimization') != '0'

subdir('levels')
subdir('src')

halflight = executable('halflight', 'src/cli/main.cpp', dependencies: modules['cli'], install: true)
programs = [halflight]
sdl = dependency('sdl2', required: get_option('sound'), include_type: 'system')
if sdl.found()
  programs += executable('halflight-speaker', 'src/speaker/main.cpp', include_directories: headers, dependencies: sdl, install: true)
endif

data = get_option('datadir')
programs += custom_target(
  input: 'docs/halflight.6.in',
  output: 'halflight.6',
  command: [executable('make-manual', 'src/tools/manual.cpp', dependencies: modules['cli'], cpp_args: version_define), '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man6',
)
subdir('src/tools') # The completions; bash's has the program's own name, so it cannot be made here.
install_data('src/host/login-shell.sh', rename: 'halflight-shell', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
install_data('docs/sshd_config.example', 'docs/level.schema.json')
install_subdir(
  'docs',
  install_dir: data / 'doc/halflight',
  strip_directory: true,
  exclude_files: ['halflight.6.in', 'sshd_config.example', 'level.schema.json', 'screenshot.png', 'tour.gif', 'tour.script'],
)

alias_target('programs', programs) # Meson's own `all` builds the tests too.

subdir('tests')
