about: Tanks of oil, alcohol and nitro catch fire in the wind, under sprinklers.
size: [1024, 1024]
ticks: 900
draw:
  - {material: concrete, rect: [0, 960, 1024, 64]}
  - {material: metal, rect: [40, 760, 160, 200]}
  - {material: oil, rect: [44, 760, 152, 196]}
  - {material: glass, rect: [235, 760, 160, 200]}
  - {material: alcohol, rect: [239, 760, 152, 196]}
  - {material: wood, rect: [430, 760, 160, 200]}
  - {material: oil, rect: [434, 760, 152, 196]}
  - {material: metal, rect: [625, 760, 160, 200]}
  - {material: tar, rect: [629, 760, 152, 196]}
  - {material: glass, rect: [820, 760, 160, 200]}
  - {material: oil, rect: [824, 760, 152, 196]}
  - {material: nitro, rect: [600, 930, 20, 30]}
  - {material: water, rect: [0, 300, 1024, 1], every: 1, density: 0.03, tick: 400}
  - {ignite: true, rect: [40, 750, 940, 14], tick: 10}
  - {blast: [215, 940, 40], power: 5, tick: 200}
  - {wind: 0.5}
