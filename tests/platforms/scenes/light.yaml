size: [200, 130]
ticks: 60
ambient: 0.1
sky: 0.6
draw:
  - {backdrop: true, material: brick, rect: [0, 50, 200, 80]}
  - {material: stone, line: [0, 50, 150, 40], thickness: 7}
  - {material: water, rect: [0, 110, 70, 20]}
  - {material: wood, rect: [150, 115, 20, 15], burning: true}
  - {body: crate, material: wood, rect: [90, 60, 10, 10], spin: 0.05}
  - {light: beam, on: crate, at: [95, 65], cone: 0.8, reach: 150}
  - {light: candle, at: [30.3, 80.6], color: "#ffc070", flicker: 0.5}
  - {ambient: 0.3, ambient_color: "#8090ff", fade: 100, tick: 10}
  - {blast: [60, 70, 6], tick: 55}
