about: Conveyors carry ore and sand to a furnace, while wheels turn and a clock works lamps.
size: [1024, 1024]
ticks: 900
draw:
  - {material: concrete, rect: [0, 1000, 1024, 24]}
  - {material: conveyor_right, rect: [60, 200, 720, 3]}
  - {material: conveyor_left, rect: [180, 310, 720, 3]}
  - {material: conveyor_right, rect: [60, 420, 720, 3]}
  - {material: conveyor_left, rect: [180, 530, 720, 3]}
  - {material: conveyor_right, rect: [60, 640, 720, 3]}
  - {material: conveyor_left, rect: [180, 750, 720, 3]}
  - {material: ore, rect: [80, 150, 10, 1], every: 1}
  - {material: sand, rect: [300, 150, 10, 1], every: 1}
  - {material: coal, rect: [500, 150, 6, 1], every: 2}
  - {material: ore, rect: [200, 730, 600, 20]}
  - {material: brick, rect: [60, 860, 240, 140]}
  - {material: air, rect: [70, 860, 220, 125]}
  - {material: heater, rect: [70, 985, 220, 4]}
  - {material: water, rect: [400, 900, 624, 100]}
  - {material: metal, rect: [450, 895, 120, 8], body: wheel0}
  - {hinge: wheel0, at: [510, 899], motor: 0.05}
  - {material: metal, rect: [630, 895, 120, 8], body: wheel1}
  - {hinge: wheel1, at: [690, 899], motor: 0.05}
  - {material: metal, rect: [810, 895, 120, 8], body: wheel2}
  - {hinge: wheel2, at: [870, 899], motor: 0.05}
  - {material: clock, rect: [960, 40, 4, 4]}
  - {material: wire, rect: [962, 44, 1, 860]}
  - {material: lamp, rect: [940, 100, 22, 600]}
  - {material: tesla_coil, rect: [958, 860, 10, 6]}
