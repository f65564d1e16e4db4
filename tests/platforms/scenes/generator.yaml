size: [256, 192]
endless: true
ticks: 40
generator: true
draw:
  - {focus: [-700, 330], tick: 5}
  - {focus: [-640, 400], tick: 10}
  - {focus: [90000, 1100], tick: 20}
