size: [130, 70]
ticks: 200
draw:
  - {material: water, rect: [0, 58, 130, 12]}
  - {material: wall, rect: [0, 30, 60, 2]}
  - at: [2, 27]
    legend: {C: clock, w: wire, i: gate_input, F: flip_flop, S: switch, T: tesla_coil}
    map: |
      CwwiFFwwwwwwwwwwSSwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwTT
      ....FF..........SS........................................TT
      ....FF..........SS........................................TT
  - {material: copper, rect: [80, 40, 2, 30]}
  - {material: pump, rect: [82, 57, 3, 3]}
  - {material: wood, rect: [115, 30, 4, 40]}
  - {flip: true, circle: [18, 28, 0], tick: 10}
  - {lightning: true, rect: [70, 0, 60, 1], every: 45}
