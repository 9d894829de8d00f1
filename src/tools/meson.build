foreach shell, place : {
  'bash': ['bash-completion/completions', 'halflight'],
  'zsh': ['zsh/site-functions', '_halflight'],
  'fish': ['fish/vendor_completions.d', 'halflight.fish'],
}
  programs += custom_target(
    shell + '-completions',
    output: place[1],
    command: [halflight, 'completions', shell],
    capture: true,
    install: true,
    install_dir: data / place[0],
  )
endforeach
