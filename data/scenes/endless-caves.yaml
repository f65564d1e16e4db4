about: Hills, caves and pools without end. Walk with the arrow keys, and dig your own way down.
size: [1024, 640]
endless: true
seed: 2
ticks: 900
generator:
  start: [512, 320]
  props:
    - default
    - depth: 30
      every: 260
      legend: {t: torch, i: iron}
      map: [ttt, iii, .i, .i, .i, .i, .i, .i, .i, .i, iii]
draw:
  - {character: hero, at: [512, 320]}
  - {character: hero, move: 1, tick: 30}
