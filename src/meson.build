headers = include_directories('../include')

libs = {'gif': cpp.find_library('gif', has_headers: ['gif_lib.h'])}
foreach name : ['fmt', 'libutf8proc', 'tomlplusplus', 'nlohmann_json', 'libpng', 'pugixml', 'ncursesw', 'CLI11', 'sqlite3', 'sndfile', 'libmd']
  libs += {name: dependency(name, include_type: 'system')}
endforeach

builtin_files = configure_file(input: 'formats/builtin_files.cpp.in', output: 'builtin_files.cpp', configuration: builtin_data)

# Each module is a library, and may use only the modules in `uses`; tools/check-layers.sh holds the includes to that.
layers = {
  'base': {
    'uses': [],
    'libs': ['libutf8proc'],
    'sources': ['frame', 'palette', 'text', 'words'],
  },
  'sim': {
    'uses': ['base'],
    'sources': ['area_index', 'collision', 'level', 'lighting', 'music', 'overrides', 'sprite', 'stage', 'world'],
  },
  'game': {
    'uses': ['sim'],
    'sources': ['campaign', 'dungeon', 'floor_plan', 'game', 'generator', 'menu', 'profile', 'router', 'solver'],
  },
  'render': {
    'uses': ['game'],
    'sources': ['art', 'billboards', 'draw', 'font', 'map', 'menu_screen', 'view', 'walls'],
  },
  'sound': {
    'uses': ['game'],
    'sources': ['mixer', 'synth'],
  },
  'formats': {
    'uses': ['game'],
    'libs': ['tomlplusplus', 'nlohmann_json', 'libpng', 'gif', 'pugixml'],
    'generated': [builtin_files],
    'sources': [
      'check_report', 'diagnostics', 'fields', 'junit', 'level_check', 'level_reader', 'level_writer', 'map_reader',
      'picture', 'placement', 'recording', 'save_file', 'script_reader', 'script_steps', 'script_writer', 'settings',
      'sprite_reader', 'things', 'toml_guard', 'trace',
    ],
  },
  'term': {
    'uses': ['base'],
    'libs': ['ncursesw'],
    'args': ['-DNCURSES_NOMACROS', '-DNCURSES_WIDECHAR=1'],
    'sources': [
      'brush', 'canvas', 'cells', 'changes', 'compose', 'controls', 'curses_painter', 'display', 'key_decoder', 'pacer', 'panel', 'pen',
      'picture_cells', 'shrink', 'text_map', 'tty', 'tuned_painter', 'typed_keys', 'terminal_type',
    ],
  },
  'app': {
    'uses': ['render', 'sound', 'formats', 'term'],
    'libs': ['CLI11', 'sqlite3', 'sndfile', 'libmd'],
    'args': ['-DHALFLIGHT_VERSION="' + meson.project_version() + '"'],
    'sources': [
      'autosaver', 'catalog', 'command_line', 'files', 'launch', 'recorder', 'run_outputs', 'save_store', 'script_run',
      'script_source', 'session', 'speaker', 'terminal_flags', 'watcher',
      'commands/check', 'commands/completions', 'commands/generate', 'commands/host', 'commands/list', 'commands/play',
      'commands/replay', 'commands/run', 'commands/scores', 'commands/solve',
      'host/client_command', 'host/ledger', 'host/referee', 'host/visitor',
    ],
  },
}

modules = {}
foreach name, layer : layers
  shared = [libs['fmt']]
  foreach used : layer['uses']
    shared += modules[used]
  endforeach
  private = []
  foreach lib : layer.get('libs', [])
    private += libs[lib]
  endforeach
  sources = layer.get('generated', [])
  foreach source : layer['sources']
    sources += name / source + '.cpp'
  endforeach
  library = static_library(name, sources, include_directories: headers, dependencies: shared + private, cpp_args: layer.get('args', []))
  modules += {name: declare_dependency(link_with: library, include_directories: headers, dependencies: shared)}
endforeach
