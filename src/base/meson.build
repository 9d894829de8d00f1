uses = []
needs = ['libutf8proc', 'libsodium', 'libpng']
sources = files(
  'actions.cpp',
  'bytes.cpp',
  'frame.cpp',
  'map_view.cpp',
  'oklab.cpp',
  'palette.cpp',
  'png.cpp',
  'scene_pixel.cpp',
  'swatches.cpp',
  'text.cpp',
  'words.cpp',
)
