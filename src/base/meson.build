uses = []
needs = ['libutf8proc']
sources = files(
  'frame.cpp',
  'palette.cpp',
  'text.cpp',
  'words.cpp',
)
