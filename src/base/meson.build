uses = []
needs = ['libutf8proc']
sources = files(
  'actions.cpp',
  'frame.cpp',
  'palette.cpp',
  'text.cpp',
  'words.cpp',
)
