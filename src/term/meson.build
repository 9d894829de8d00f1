uses = ['base']
needs = ['ncursesw']
sources = files(
  'input/controls.cpp',
  'input/key_decoder.cpp',
  'input/typed_keys.cpp',
  'layout/canvas.cpp',
  'layout/cells.cpp',
  'layout/colors.cpp',
  'layout/compose.cpp',
  'layout/glyphs.cpp',
  'layout/help.cpp',
  'layout/hud.cpp',
  'layout/layout.cpp',
  'layout/picture_cells.cpp',
  'layout/shader.cpp',
  'layout/shrink.cpp',
  'layout/text_map.cpp',
  'link/display.cpp',
  'link/negotiation.cpp',
  'link/outer_pacer.cpp',
  'link/pacer.cpp',
  'link/quality.cpp',
  'link/tty.cpp',
  'paint/brush.cpp',
  'paint/cell_presenter.cpp',
  'paint/curses_painter.cpp',
  'paint/dirty_cells.cpp',
  'paint/pen.cpp',
  'paint/tuned_painter.cpp',
  'link/terminal_type.cpp', # Last: in a unity build, the macros of its <term.h> would break whatever followed.
)
args = ['-DNCURSES_NOMACROS', '-DNCURSES_WIDECHAR=1']
