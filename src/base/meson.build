uses = []
needs = ['libutf8proc', 'libsodium']
sources = files(
  'actions.cpp',
  'bytes.cpp',
  'frame.cpp',
  'palette.cpp',
  'text.cpp',
  'words.cpp',
)
