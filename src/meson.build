headers = include_directories('../include')

libs = {'gif': cpp.find_library('gif', has_headers: ['gif_lib.h']), 'SQLiteCpp': cpp.find_library('SQLiteCpp', has_headers: ['SQLiteCpp/SQLiteCpp.h'])}
foreach name : ['fmt', 'libutf8proc', 'tomlplusplus', 'nlohmann_json', 'libpng', 'pugixml', 'zlib', 'libzstd', 'ncursesw', 'CLI11', 'sqlite3', 'libsodium', 'threads']
  libs += {name: dependency(name, include_type: 'system')}
endforeach

# Each module is a library. Its meson.build gives its sources, the modules that it `uses` and the libraries that it
# `needs`. tools/check-layers.sh fails if a module includes one that it may not use.
modules = {}
foreach name : ['base', 'world', 'solver', 'steering', 'generator', 'game', 'render', 'sound', 'formats', 'check', 'term', 'app', 'host', 'cli']
  args = []
  subdir(name)
  shared = [libs['fmt']]
  foreach used : uses
    shared += modules[used]
  endforeach
  private = []
  foreach lib : needs
    private += libs[lib]
  endforeach
  library = static_library(
    name, sources,
    include_directories: headers,
    dependencies: shared + private,
    cpp_args: args,
    override_options: is_batched ? ['unity=on', 'unity_size=100'] : [],
  )
  modules += {name: declare_dependency(link_with: library, include_directories: headers, dependencies: shared)}
endforeach
