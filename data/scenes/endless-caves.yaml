about: Hills, caves and pools without end. Walk with the arrow keys, and dig your own way down.
size: [1024, 640]
endless: true
seed: 14
ticks: 660
ambient: 0.3
sky: 0.4
generator:
  start: [512, 320]
  props:
    - default
    - depth: 30
      every: 260
      legend: {t: torch, i: iron}
      map: [ttt, iii, .i, .i, .i, .i, .i, .i, .i, .i, iii]
draw:
  - {backdrop: true, material: slate, rect: [-500000, 420, 1000000, 999000]}
  - {character: hero, at: [512, 320]}
  - {light: torch, held_by: hero, at: [512, 311], color: "#ffc890", reach: 170}
  - {character: hero, move: 1, tick: 30}
