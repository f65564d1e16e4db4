about: A dam break round an island, with a plume in the wind, stirring and hot water
size: [203, 133]
ticks: 150
draw:
  - {material: water, rect: [0, 40, 60, 93]}
  - {material: water, rect: [0, 110, 60, 23], temperature: 80}
  - {material: oil, rect: [0, 34, 60, 6]}
  - {material: wall, circle: [110, 100, 7]}
  - {material: wall, rect: [140, 60, 40, 3]}
  - {material: wood, rect: [150, 50, 20, 10], burning: true}
  - {material: sand, rect: [90, 0, 3, 1], every: 1}
  - {wind: 0.5, tick: 40}
  - {stir: [-4, -2], circle: [160, 120, 12], tick: 90, every: 3}
