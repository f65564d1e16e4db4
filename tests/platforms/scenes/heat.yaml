about: Conduction, melting, boiling, freezing, condensing and lighting by heat
size: [170, 80]
seed: 4
materials: ../materials.yaml
draw:
  - {material: wall, line: [60, 20, 60, 79]}
  - {material: wall, line: [115, 20, 115, 79]}
  - {material: stove, rect: [0, 76, 25, 4]}
  - {material: thaw, rect: [0, 60, 60, 16]}
  - {material: frost, rect: [0, 0, 50, 8], temperature: -200}
  - {material: frost, rect: [20, 40, 12, 10], body: floe}
  - {material: lime, rect: [52, 20, 2, 1], every: 4}
  - {material: frost, rect: [61, 68, 30, 12]}
  - {material: tinder, rect: [105, 60, 10, 20]}
  - {material: magma, rect: [85, 0, 3, 1], every: 1, until: 200}
  - {material: stove, rect: [116, 72, 6, 8]}
  - {material: rod, rect: [122, 76, 18, 4]}
  - {material: tinder, rect: [134, 62, 12, 14]}
  - {material: rod, circle: [158, 30, 4], body: shot, temperature: 1100, tick: 120}
  - {material: thaw, rect: [150, 72, 20, 8]}
  - {heat: -80, circle: [45, 70, 10], tick: 140, every: 60}
  - {temperature: 300, circle: [10, 4, 6], tick: 250}
