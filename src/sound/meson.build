uses = ['game']
needs = []
sources = files(
  'mixer.cpp',
  'synth.cpp',
)
