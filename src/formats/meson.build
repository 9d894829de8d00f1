uses = ['game']
needs = ['tomlplusplus', 'nlohmann_json', 'libpng', 'gif', 'pugixml']
sources = files(
  'level/diagnostics.cpp',
  'level/fields.cpp',
  'level/level_reader.cpp',
  'level/level_schema.cpp',
  'level/level_writer.cpp',
  'level/map_outline.cpp',
  'level/map_reader.cpp',
  'level/sprite_reader.cpp',
  'level/things.cpp',
  'level/toml_guard.cpp',
  'level/toml_slips.cpp',
  'level/value_reader.cpp',
  'media/picture.cpp',
  'media/sheet.cpp',
  'save/preferences_file.cpp',
  'save/save_file.cpp',
  'script/junit.cpp',
  'script/recording.cpp',
  'script/script_reader.cpp',
  'script/script_steps.cpp',
  'script/script_writer.cpp',
  'script/choose_step.cpp',
  'script/flag_table.cpp',
  'script/trace.cpp',
)
sources += configure_file(input: 'level/builtin_files.cpp.in', output: 'builtin_files.cpp', configuration: builtin_data)
