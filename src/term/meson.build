uses = ['base']
needs = ['ncursesw']
sources = files(
  'input/controls.cpp',
  'input/key_decoder.cpp',
  'input/typed_keys.cpp',
  'layout/canvas.cpp',
  'layout/cells.cpp',
  'layout/compose.cpp',
  'layout/panel.cpp',
  'layout/picture_cells.cpp',
  'layout/shrink.cpp',
  'layout/text_map.cpp',
  'link/display.cpp',
  'link/negotiation.cpp',
  'link/outer_pacer.cpp',
  'link/pacer.cpp',
  'link/quality.cpp',
  'link/terminal_type.cpp',
  'link/tty.cpp',
  'paint/brush.cpp',
  'paint/cell_presenter.cpp',
  'paint/curses_painter.cpp',
  'paint/dirty_cells.cpp',
  'paint/pen.cpp',
  'paint/tuned_painter.cpp',
)
args = ['-DNCURSES_NOMACROS', '-DNCURSES_WIDECHAR=1']
